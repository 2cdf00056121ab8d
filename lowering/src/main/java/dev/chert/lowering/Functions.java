package dev.chert.lowering;

import dev.chert.lowering.bytecode.Refusal;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.symbolic.Code;
import dev.chert.lowering.symbolic.Machine;
import dev.chert.lowering.symbolic.Value;
import dev.chert.lowering.symbolic.World;
import dev.chert.vector.program.CompiledProgram;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Op;
import dev.chert.vector.program.Program;
import dev.chert.vector.program.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.objectweb.asm.Opcodes;

/** What the kinds of lowering share: calling the engine's function types, and finishing up. */
final class Functions {
  private static final String OBJECT = "Ljava/lang/Object;";

  private Functions() {}

  /** Applies a {@link RowFunction} or a {@link RowCombiner}. */
  static Value apply(Machine machine, World world, Object function, Value... arguments) {
    List<Value> all = new ArrayList<>(List.of(arguments));
    all.add(0, machine.constants.of(function, false));
    Class<?> face = arguments.length == 1 ? RowFunction.class : RowCombiner.class;
    String descriptor = "(" + OBJECT.repeat(arguments.length) + ")" + OBJECT;
    return machine.calls.invoke(world, Opcodes.INVOKEINTERFACE, face, "apply", descriptor, all);
  }

  /** The value that the columns from {@code firstColumn} on hold. */
  static Value read(Machine machine, World world, Op source, Shape shape, int firstColumn) {
    List<Expr> columns = machine.exprs.columns(source, shape.lanes(), firstColumn);
    return source == Op.STATE
        ? machine.flattener.state(world, shape, columns)
        : machine.flattener.input(world, shape, columns);
  }

  static Shape shapeOfResult(Machine machine, World world, Value result) {
    Shape shape = machine.flattener.leave(world, result);
    if (!shape.isOffHeap()) {
      throw new Refusal("its result has no column form, or holds an object that is shared");
    }
    return shape;
  }

  static CompiledProgram compile(Program program) {
    CompiledProgram compiled = CompiledProgram.of(program);
    if (compiled == null) {
      throw new Refusal("is too long to compile");
    }
    return compiled;
  }

  static LoweredCode finish(
      Machine machine, Shape input, Shape output, List<Supplier<String>> descriptions) {
    List<Statement> body = machine.code.endBlock();
    return new LoweredCode(
        compile(new Program(input.lanes(), output.lanes(), body)),
        output,
        Code.callsIn(body).count(),
        descriptions,
        machine.sharesState(),
        machine.hasEffects(),
        machine.mayActOnReplay(),
        machine.changesInput(),
        machine.keepsInput(),
        machine.assumptionsHold());
  }
}
