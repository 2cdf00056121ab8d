package dev.chert.lowering.library;

import dev.chert.lowering.bytecode.ClassFile;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.symbolic.Code;
import dev.chert.lowering.symbolic.Intrinsics;
import dev.chert.lowering.symbolic.Machine;
import dev.chert.lowering.symbolic.Value;
import dev.chert.lowering.symbolic.World;
import dev.chert.vector.function.NumberText;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Boxes, and numbers to and from text. The rest of Math and of the boxes is the JDK's own code. */
final class NumberIntrinsics {
  private NumberIntrinsics() {}

  static void register(Intrinsics table) {
    for (Shape.Scalar kind : Shape.Scalar.values()) {
      if (kind != Shape.Scalar.TEXT) {
        registerBox(table, kind);
      }
    }
    table
        .method(Integer.class, "parseInt", String.class)
        .lowersToKernel(Code.Purity.CHECKED, NumberText.class, "parseInt");
    table
        .method(Long.class, "parseLong", String.class)
        .lowersToKernel(Code.Purity.CHECKED, NumberText.class, "parseLong");
    table
        .method(Double.class, "parseDouble", String.class)
        .lowersToKernel(Code.Purity.CHECKED, NumberText.class, "parseDouble");
    table.model("java.lang.Integer", IntegerModel.class);
    table.model("java.lang.Long", LongModel.class);
    table.model("java.lang.Double", DoubleModel.class);
  }

  private static void registerBox(Intrinsics table, Shape.Scalar kind) {
    Class<?> box = kind.type();
    table
        .method(box, "valueOf", kind.primitive())
        .lowersTo(call -> new Value.Boxed(kind, call.expr(0)));
    table
        .method(box, "toString", kind.primitive())
        .lowersTo(
            call -> call.machine().texts.print(call.world(), call.argument(0), kind.primitive()));
    table
        .allOverloads(box, "compare")
        .lowersTo(
            call -> call.expr(0) == call.expr(1) ? new Value.Primitive(call.exprs().of(0)) : null);
    Intrinsics.Lowering onBox =
        call -> call.argument(0) instanceof Value.Boxed boxed ? onBox(call, boxed) : null;
    for (Shape.Scalar target : Shape.Scalar.values()) {
      table.method(box, target.primitive().getName() + "Value").lowersTo(onBox);
    }
    table.method(box, "hashCode").lowersTo(onBox);
    table.method(box, "toString").lowersTo(onBox);
    table.allOverloads(box, "compareTo").lowersTo(onBox);
    table.allOverloads(box, "equals").lowersTo(onBox);
  }

  private static Value onBox(Intrinsics.Call call, Value.Boxed box) {
    Machine machine = call.machine();
    World world = call.world();
    Value number = new Value.Primitive(box.expr());
    return switch (call.name()) {
      case "hashCode" -> callStatic(machine, world, box.kind(), "hashCode", number);
      case "toString" -> machine.texts.print(world, number, box.kind().primitive());
      case "compareTo" -> compare(machine, world, box, call.argument(1));
      case "equals" ->
          machine.fork(
              world,
              Machine.exprOf(machine.heap.isInstance(world, call.argument(1), box.kind().type())),
              same -> isEqual(machine, same, box, call.argument(1)),
              other -> new Value.Primitive(machine.exprs.of(false)));
      default -> {
        Class<?> result = ClassFile.load(Type.getReturnType(call.descriptor()), Object.class);
        Shape.Scalar target = Objects.requireNonNull(Shape.Scalar.of(result));
        yield target == box.kind() ? number : machine.calls.convert(box.expr(), target);
      }
    };
  }

  private static Value isEqual(Machine machine, World world, Value.Boxed box, Value other) {
    Exprs exprs = machine.exprs;
    return new Value.Primitive(
        box.expr().isInteger()
            ? exprs.equal(box.expr(), unbox(machine, world, other, box.kind()))
            : exprs.equal(Machine.exprOf(compare(machine, world, box, other)), exprs.of(0)));
  }

  private static Value compare(Machine machine, World world, Value.Boxed box, Value other) {
    Value second = new Value.Primitive(unbox(machine, world, other, box.kind()));
    Value first = new Value.Primitive(box.expr());
    return callStatic(machine, world, box.kind(), "compare", first, second);
  }

  private static Expr unbox(Machine machine, World world, Value value, Shape.Scalar kind) {
    return machine.calls.unbox(world, machine.heap.cast(world, value, kind.type()), kind);
  }

  private static Value callStatic(
      Machine machine, World world, Shape.Scalar kind, String name, Value... numbers) {
    String descriptor = "(" + Type.getDescriptor(kind.primitive()).repeat(numbers.length) + ")I";
    return machine.calls.invoke(
        world, Opcodes.INVOKESTATIC, kind.type(), name, descriptor, List.of(numbers));
  }

  /** The model of {@link Integer}. */
  static final class IntegerModel {
    private IntegerModel() {}

    static Integer valueOf(String text) {
      return Integer.parseInt(text);
    }

    static Integer construct(int value) {
      return value;
    }

    static int sum(int a, int b) {
      return a + b;
    }
  }

  /** The model of {@link Long}. */
  static final class LongModel {
    private LongModel() {}

    static Long valueOf(String text) {
      return Long.parseLong(text);
    }

    static Long construct(long value) {
      return value;
    }

    static long sum(long a, long b) {
      return a + b;
    }
  }

  /** The model of {@link Double}. */
  static final class DoubleModel {
    private DoubleModel() {}

    static Double valueOf(String text) {
      return Double.parseDouble(text);
    }

    static Double construct(double value) {
      return value;
    }

    static double sum(double a, double b) {
      return a + b;
    }
  }
}
