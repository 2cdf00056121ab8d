package dev.chert.lowering.symbolic;

import dev.chert.lowering.bytecode.ClassFile;
import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Lane;
import dev.chert.vector.function.ObjectFunctions;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Finds what a call reaches: an intrinsic, bytecode to execute in place, or the JDK itself. */
public final class Calls {
  private final Machine machine;

  Calls(Machine machine) {
    this.machine = machine;
  }

  /** Whether an object is a placeholder, which {@link #construct} replaces. */
  boolean isMadeByFactory(Value object) {
    return object instanceof Value.Ref ref && machine.intrinsics.isMadeByFactory(ref.type);
  }

  /** Whether a model made the object in place of one of the JDK's. */
  public boolean isStandIn(Value object) {
    return machine.intrinsics.isStandIn(Value.classOf(object));
  }

  public Value virtual(
      World world, Class<?> owner, String name, String descriptor, Value... arguments) {
    return invoke(world, Opcodes.INVOKEVIRTUAL, owner, name, descriptor, List.of(arguments));
  }

  /** Executes the static method of that name, which has no overloads. */
  public Value model(World world, Class<?> owner, String name, Value... arguments) {
    ClassFile.Member method = Objects.requireNonNull(ClassFile.of(owner).declared(name, "("), name);
    return machine.run(world, method.code(), List.of(arguments));
  }

  /** A constructor with its result: for a JDK class, as if it were a static method. */
  public Value construct(World world, Class<?> type, String descriptor, List<Value> arguments) {
    if (!machine.intrinsics.isMadeByFactory(type)) {
      Value object = machine.heap.allocate(world, type);
      invoke(world, Opcodes.INVOKESPECIAL, type, "<init>", descriptor, prepend(object, arguments));
      return object;
    }
    Value lowered =
        machine.intrinsics.lower(
            new Intrinsics.Call(machine, world, type, "<init>", descriptor, arguments));
    return lowered != null
        ? lowered
        : machine.jdk.call(world, type, "<init>", descriptor, arguments);
  }

  /** The arguments begin with the receiver, if there is one. */
  public Value invoke(
      World world,
      int opcode,
      Class<?> owner,
      String name,
      String descriptor,
      List<Value> arguments) {
    if (opcode == Opcodes.INVOKESTATIC) {
      return exact(world, owner, owner, name, descriptor, arguments, false);
    }
    if (name.equals("<init>") && (owner == Object.class || owner == Record.class)) {
      return Value.NULL;
    }
    List<Value> rest = arguments.subList(1, arguments.size());
    return machine.objectCases(
        world,
        arguments.get(0),
        (side, receiver) ->
            opcode == Opcodes.INVOKESPECIAL
                ? exact(side, owner, owner, name, descriptor, prepend(receiver, rest), false)
                : dispatch(side, owner, name, descriptor, receiver, rest));
  }

  private Value dispatch(
      World world,
      Class<?> owner,
      String name,
      String descriptor,
      Value receiver,
      List<Value> rest) {
    if (receiver instanceof Value.Callback callback) {
      callback.action().accept(world, rest.get(0));
      return Value.NULL;
    }
    if (receiver instanceof Value.Closure closure
        && implementsWithLambda(closure, name, descriptor)) {
      return callLambda(world, closure, descriptor, rest);
    }
    if (machine.assumesNoNaN() && Reflexivity.mayCompareWithItself(receiver, name, rest)) {
      return machine.cases(
          world,
          rest.get(0),
          (side, other) ->
              Value.same(receiver, other)
                  ? new Value.Primitive(machine.exprs.of(name.startsWith("equals")))
                  : dispatch(side, owner, name, descriptor, receiver, List.of(other)));
    }
    Value symbolic = machine.sequences.symbolic(world, receiver);
    if (symbolic instanceof Value.Ref list && machine.intrinsics.isSequence(list.type)) {
      return onSequence(
          new Intrinsics.Call(machine, world, list.type, name, descriptor, prepend(list, rest)));
    }
    List<Value> arguments = prepend(receiver, rest);
    Class<?> type = Value.classOf(receiver);
    if (machine.intrinsics.isPlainCollection(type)) {
      Class<?> face = Map.class.isAssignableFrom(type) ? Map.class : Collection.class;
      return machine.jdk.call(world, face, name, descriptor, arguments);
    }
    if ((!ClassFile.isJdk(owner) && !owner.isArray())
        || (receiver instanceof Value.Closure && machine.intrinsics.isInlined(owner))) {
      ClassFile.Member named = ClassFile.resolve(owner, name, descriptor, false);
      if (named != null && named.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)) {
        requireNonNull(world, receiver);
        return exact(world, owner, owner, name, descriptor, arguments, false);
      }
      checkOverridable(named, type);
    }
    if (receiver instanceof Value.Foreign foreign
        && foreign.known() == null
        && !ClassFile.isJdk(type)) {
      boolean passesObject =
          arguments.stream()
              .anyMatch(each -> each instanceof Value.Ref || each instanceof Value.Choice);
      requireExact(world, foreign, owner, name, passesObject);
    }
    return exact(world, type, owner, name, descriptor, arguments, true);
  }

  /** See {@link Intrinsics#sequence}. */
  private Value onSequence(Intrinsics.Call call) {
    Value lowered = machine.intrinsics.lower(call);
    if (lowered != null) {
      return lowered;
    }
    ClassFile.Member method = machine.intrinsics.baseMethod(call);
    if (method == null || !canInline(method)) {
      throw Abandon.because("calls " + call.owner().getName() + "." + call.name());
    }
    return machine.run(call.world(), method.code(), call.arguments());
  }

  /** A method of another package does not override a package-private one of the same name. */
  private static void checkOverridable(ClassFile.@Nullable Member named, Class<?> type) {
    if (named != null
        && !named.is(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)
        && Stream.<Class<?>>iterate(
                type,
                each -> each != null && named.owner().isAssignableFrom(each),
                Class::getSuperclass)
            .anyMatch(each -> !each.getPackageName().equals(named.owner().getPackageName()))) {
      throw Abandon.because(
          "calls " + named.owner().getName() + "." + named.name() + " from another package");
    }
  }

  /** For an object that only the running program can tell from null. */
  void requireNonNull(World world, Value object) {
    if (object instanceof Value.Foreign foreign && foreign.isUnknown()) {
      Exprs exprs = machine.exprs;
      machine.code.require(
          world, exprs.not(exprs.equal(foreign.reference(), exprs.zero(Lane.OBJECT))));
    }
  }

  /** An object that is found at run time is taken to be of its declared class, or is unusual. */
  private void requireExact(
      World world, Value.Foreign receiver, Class<?> owner, String name, boolean passesObject) {
    if (receiver.isExact() || (owner == Enum.class && !name.equals("toString"))) {
      requireNonNull(world, receiver);
    } else if (Modifier.isAbstract(receiver.type().getModifiers())) {
      throw Abandon.because(
          "calls " + owner.getName() + "." + name + " on an object of unknown class");
    } else {
      machine.noteGuessedClass(
          passesObject && machine.constants.mayHoldSubclassOf(receiver.type()));
      Expr type = machine.exprs.object(receiver.type());
      machine.code.require(
          world,
          machine.code.call(
              world,
              Code.Purity.PURE,
              ObjectFunctions.class,
              "isExactly",
              receiver.reference(),
              type));
    }
  }

  /** Calls the method that {@code type} has. The bytecode names it through {@code owner}. */
  private Value exact(
      World world,
      Class<?> type,
      Class<?> owner,
      String name,
      String descriptor,
      List<Value> arguments,
      boolean isVirtual) {
    Intrinsics table = machine.intrinsics;
    Class<?> listed = isVirtual ? Intrinsics.listedAs(arguments.get(0), type, name) : type;
    Value lowered =
        table.lower(new Intrinsics.Call(machine, world, listed, name, descriptor, arguments));
    if (lowered != null) {
      return lowered;
    }
    // An object on the heap may override what its interface declares.
    boolean isInlined =
        table.isInlined(type) && !(isVirtual && arguments.get(0) instanceof Value.Foreign);
    // The program calls the JDK virtually, which from a call on super would reach the override.
    boolean isOnSuper = !isVirtual && arguments.size() > Type.getArgumentCount(descriptor);
    if (!type.isArray() && !type.isHidden() && (!ClassFile.isJdk(type) || isInlined || isOnSuper)) {
      // A stand-in's methods return further stand-ins, not the JDK's types.
      String wanted =
          table.isStandIn(type) ? descriptor.substring(0, descriptor.indexOf(')') + 1) : descriptor;
      ClassFile.Member method = ClassFile.resolve(type, name, wanted, isVirtual);
      if (method != null && method.owner() != type) {
        lowered =
            table.lower(
                new Intrinsics.Call(machine, world, method.owner(), name, descriptor, arguments));
      }
      if (lowered != null) {
        return lowered;
      } else if (method != null && canInline(method)) {
        Constants.initialize(method.is(Opcodes.ACC_STATIC) ? method.owner() : Object.class);
        return machine.run(world, method.code(), arguments);
      } else if (method == null || method.owner() != Enum.class) {
        throw Abandon.because(
            "calls " + (table.isStandIn(type) ? owner : type).getName() + "." + name);
      }
      // Of Enum's methods only toString can be overridden, and it does what name does.
      String finalName = name.equals("toString") ? "name" : name;
      return machine.jdk.call(world, Enum.class, finalName, descriptor, arguments);
    }
    lowered =
        isVirtual
            ? table.lower(
                new Intrinsics.Call(machine, world, Object.class, name, descriptor, arguments))
            : null;
    return lowered != null ? lowered : machine.jdk.call(world, owner, name, descriptor, arguments);
  }

  private boolean canInline(ClassFile.Member method) {
    return !method.is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_SYNCHRONIZED)
        && (!ClassFile.isJdk(method.owner()) || machine.intrinsics.isInlined(method.owner()));
  }

  /** As opposed to a default method of its interface. */
  private static boolean implementsWithLambda(
      Value.Closure closure, String name, String descriptor) {
    if (!closure.method().equals(name)) {
      return false;
    }
    ClassFile.Member declared = ClassFile.resolve(closure.face(), name, descriptor, true);
    return declared == null || declared.is(Opcodes.ACC_ABSTRACT);
  }

  private Value callLambda(
      World world, Value.Closure closure, String descriptor, List<Value> given) {
    Handle target = closure.target();
    Class<?> owner = ClassFile.load(Type.getObjectType(target.getOwner()), closure.context());
    MethodType signature =
        MethodType.fromMethodDescriptorString(target.getDesc(), closure.context().getClassLoader());
    int tag = target.getTag();
    boolean constructs = tag == Opcodes.H_NEWINVOKESPECIAL;
    signature = constructs ? signature.changeReturnType(owner) : signature;
    signature =
        constructs || tag == Opcodes.H_INVOKESTATIC
            ? signature
            : signature.insertParameterTypes(0, owner);

    List<Value> arguments = new ArrayList<>();
    for (Value captured : closure.captured()) {
      // A lambda that was read back from its serialized form has its primitives boxed.
      boolean unboxes =
          captured instanceof Value.Boxed
              && signature.parameterType(arguments.size()).isPrimitive();
      arguments.add(unboxes ? new Value.Primitive(((Value.Boxed) captured).expr()) : captured);
    }
    Type[] checked = closure.checkedAs().getArgumentTypes();
    for (int i = 0; i < given.size(); i++) {
      Class<?> declared = ClassFile.load(checked[i], closure.context());
      Value argument =
          declared.isPrimitive() ? given.get(i) : machine.heap.cast(world, given.get(i), declared);
      arguments.add(adapt(world, argument, declared, signature.parameterType(arguments.size())));
    }
    int opcode =
        tag == Opcodes.H_INVOKESTATIC
            ? Opcodes.INVOKESTATIC
            : tag == Opcodes.H_INVOKESPECIAL ? Opcodes.INVOKESPECIAL : Opcodes.INVOKEVIRTUAL;
    Value result =
        constructs
            ? construct(world, owner, target.getDesc(), arguments)
            : invoke(world, opcode, owner, target.getName(), target.getDesc(), arguments);
    Class<?> wanted = ClassFile.load(Type.getReturnType(descriptor), closure.context());
    return wanted == void.class ? Value.NULL : adapt(world, result, signature.returnType(), wanted);
  }

  /** Boxes, unboxes, widens or casts, as a lambda's own class does. */
  private Value adapt(World world, Value value, Class<?> from, Class<?> to) {
    Shape.Scalar source = Shape.Scalar.of(from);
    Shape.Scalar target = Shape.Scalar.of(to);
    if (!to.isPrimitive()) {
      return machine.heap.cast(
          world, from.isPrimitive() ? Flattener.fromCell(value, from) : value, to);
    }
    Shape.Scalar kind = Objects.requireNonNull(source != null ? source : target);
    Expr number =
        from.isPrimitive()
            ? Machine.exprOf(value)
            : unbox(world, machine.heap.cast(world, value, kind.type()), kind);
    return new Value.Primitive(machine.exprs.convert(number, Code.laneOf(to)));
  }

  public Expr unbox(World world, Value box, Shape.Scalar kind) {
    if (box instanceof Value.Boxed boxed) {
      return boxed.expr();
    }
    String descriptor = "()" + Type.getDescriptor(kind.primitive());
    return Machine.exprOf(
        virtual(world, kind.type(), kind.primitive().getName() + "Value", descriptor, box));
  }

  /** Java's cast of any number to a primitive type. */
  public Value convert(Expr number, Shape.Scalar type) {
    return new Value.Primitive(Instructions.narrow(machine.exprs, number, type));
  }

  private static List<Value> prepend(Value first, List<Value> rest) {
    List<Value> all = new ArrayList<>(rest);
    all.add(0, first);
    return all;
  }
}
