package dev.chert.lowering.symbolic;

import dev.chert.lowering.bytecode.ClassFile;
import dev.chert.lowering.bytecode.ClosedObjects;
import dev.chert.lowering.bytecode.Refusal;
import dev.chert.lowering.shape.Layout;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import dev.chert.vector.text.Utf8;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** Real objects that a function reaches, as values: what it captured, and static fields. */
public final class Constants {
  private final Machine machine;

  /** One object is one value, even if that is made from its serialized or its readable form. */
  private final IdentityHashMap<Object, Value> objects = new IdentityHashMap<>();

  Constants(Machine machine) {
    this.machine = machine;
  }

  /** Whether the objects met so far could lead to one whose class extends {@code type}. */
  boolean mayHoldSubclassOf(Class<?> type) {
    return type.isEnum() || Subclasses.mayBeAmong(objects.keySet(), type);
  }

  /** Runs a class's static initializer, as the first call of its code would. */
  static void initialize(Class<?> type) {
    if (!Initializers.mayRun(type)) {
      throw Abandon.because("waits for a row to run the static initializer of " + type.getName());
    }
    try {
      Class.forName(type.getName(), true, type.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new Refusal("cannot load " + type.getName());
    }
  }

  /**
   * A number that is not {@code isFixed} becomes a parameter, so the next job can reuse the code.
   */
  public Value of(@Nullable Object object, boolean isFixed) {
    Exprs exprs = machine.exprs;
    if (object == null) {
      return Value.NULL;
    }
    if (object instanceof String text && Utf8.canEncode(text)) {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      return new Value.Text(exprs.addressOf(bytes), exprs.of(bytes.length), text);
    }
    Shape.Scalar kind = Shape.Scalar.of(object.getClass());
    if (object instanceof Boolean truth) {
      return new Value.Boxed(Shape.Scalar.BOOLEAN, exprs.of(truth.booleanValue()));
    } else if (kind != null && kind != Shape.Scalar.TEXT) {
      Number number =
          object instanceof Character letter ? Integer.valueOf(letter) : (Number) object;
      if (Double.isNaN(number.doubleValue())) {
        machine.noteRepeatedValue();
      }
      return new Value.Boxed(kind, isFixed ? exprs.constant(number) : exprs.parameter(number));
    }
    Value value = objects.get(object);
    if (value == null) {
      value = ofObject(machine.intrinsics.readableFormOf(object));
      objects.put(object, value);
    }
    return value;
  }

  @SuppressWarnings("EnumOrdinal") // It is what Enum.ordinal lowers to.
  private Value ofObject(Object object) {
    SerializedLambda lambda = ClosedObjects.lambda(object);
    if (lambda != null) {
      return closure(lambda, object.getClass());
    }
    Expr ordinal = object instanceof Enum<?> constant ? machine.exprs.of(constant.ordinal()) : null;
    boolean isImmutable = ordinal != null || JdkKnowledge.isValueClass(object.getClass());
    return new Value.Foreign(
        machine.exprs.object(object),
        object.getClass(),
        true,
        isImmutable ? Value.Origin.IMMUTABLE : Value.Origin.SHARED,
        ordinal);
  }

  private Value closure(SerializedLambda lambda, Class<?> type) {
    Handle target =
        new Handle(
            lambda.getImplMethodKind(),
            lambda.getImplClass(),
            lambda.getImplMethodName(),
            lambda.getImplMethodSignature(),
            false);
    List<Value> captured = new ArrayList<>();
    for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
      captured.add(of(lambda.getCapturedArg(i), false));
    }
    return new Value.Closure(
        ClassFile.load(Type.getObjectType(lambda.getFunctionalInterfaceClass()), type),
        lambda.getFunctionalInterfaceMethodName(),
        Type.getMethodType(lambda.getInstantiatedMethodType()),
        type,
        target,
        captured);
  }

  /** An array that nothing else holds. If its elements are of one class, it says so. */
  Value table(@Nullable Object[] elements) {
    Class<?> first = elements[0] == null ? Object.class : elements[0].getClass();
    boolean areAlike =
        Arrays.stream(elements).allMatch(each -> each != null && each.getClass() == first);
    Object array =
        Arrays.copyOf(
            elements,
            elements.length,
            (areAlike ? first : Object.class).arrayType().asSubclass(Object[].class));
    boolean isImmutable = areAlike && Shape.Scalar.of(first) != null;
    return new Value.Foreign(
        machine.exprs.object(array),
        array.getClass(),
        true,
        isImmutable ? Value.Origin.IMMUTABLE : Value.Origin.SHARED,
        null);
  }

  /** A field of a real object, or with a null {@code owner} a static one, as it is now. */
  Value read(Field field, @Nullable Object owner) {
    checkReadable(field);
    if (owner == null) {
      initialize(field.getDeclaringClass());
    }
    Object value = valueOf(field, owner);
    boolean isFinal = Modifier.isFinal(field.getModifiers());
    if (!isFinal) {
      boolean isPrimitive = field.getType().isPrimitive();
      machine.assume(
          () ->
              isPrimitive
                  ? Objects.equals(value, valueOf(field, owner))
                  : isSame(value, valueOf(field, owner)));
    }
    if (value != null
        && field.isSynthetic()
        && field.getName().matches("\\$(SwitchMap\\$.*|VALUES)")) {
      // The tables that javac makes for an enum and for a switch on one, and never changes.
      return new Value.Foreign(
          machine.exprs.object(value), value.getClass(), true, Value.Origin.IMMUTABLE, null);
    }
    Value read = of(value, isFinal && owner == null);
    return field.getType().isPrimitive() ? new Value.Primitive(((Value.Boxed) read).expr()) : read;
  }

  void checkReadable(Field field) {
    if (Modifier.isVolatile(field.getModifiers())
        || machine.intrinsics.isUnreadable(field)
        || !field.trySetAccessible()) {
      throw Abandon.because("reads the field " + Heap.nameOf(field));
    }
  }

  /** A value that nothing else holds, such as a fold's copy of its zero, as objects to write to. */
  public Value owned(World world, @Nullable Object object) {
    return owned(world, object, machine.shapes.of(object, Shapes.Mode.PRIVATE));
  }

  private Value owned(World world, @Nullable Object object, Shape shape) {
    if (object == null || (shape.isOffHeap() && !shape.hasIdentity())) {
      return of(object, false);
    }
    if (shape instanceof Shape.Struct struct) {
      Layout layout = struct.layout();
      Value[] cells = new Value[layout.size()];
      for (int i = 0; i < cells.length; i++) {
        cells[i] =
            Flattener.asCell(
                owned(world, layout.cell(object, i), shape.parts().get(i)), layout.cellType(i));
      }
      Value.Ref.Kind kind = layout.type().isArray() ? Value.Ref.Kind.FIXED : Value.Ref.Kind.OBJECT;
      return machine.heap.create(world, kind, layout.type(), Value.Ref.Role.MADE, cells);
    }
    if (shape instanceof Shape.Sequence list
        && (object instanceof ArrayList<?> || machine.intrinsics.isSequence(object.getClass()))
        && list.container().elementsOf(object).length == 0) {
      return machine.sequences.newList(world, object.getClass());
    }
    Class<?> component = object.getClass().getComponentType();
    if (shape instanceof Shape.Sequence && component != null && component.isPrimitive()) {
      int length = Array.getLength(object);
      if (Objects.deepEquals(object, Array.newInstance(component, length))) {
        return machine.sequences.newArray(world, object.getClass(), machine.exprs.of(length));
      }
    }
    throw Abandon.because(
        "starts from a " + object.getClass().getName() + ", which has no column form");
  }

  private static @Nullable Object valueOf(Field field, @Nullable Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static boolean isSame(@Nullable Object a, @Nullable Object b) {
    return a == b;
  }
}
