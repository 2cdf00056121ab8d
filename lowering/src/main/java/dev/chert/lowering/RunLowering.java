package dev.chert.lowering;

import dev.chert.lowering.bytecode.Refusal;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.symbolic.Describer;
import dev.chert.lowering.symbolic.Machine;
import dev.chert.lowering.symbolic.Value;
import dev.chert.lowering.symbolic.World;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import dev.chert.vector.program.Op;
import dev.chert.vector.program.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Lowers steps into one program. The rows between them never become columns, or even objects. */
final class RunLowering {
  private final Machine machine;
  private final List<Step> steps;
  private final List<Supplier<String>> descriptions;

  /** By the statement that emits it. Those of a loop's earlier tries are not in the program. */
  private final IdentityHashMap<Statement, Shape> emitted = new IdentityHashMap<>();

  /** The step that is being lowered, which is the one to blame. */
  private int current;

  RunLowering(Machine machine, List<Step> steps) {
    this.machine = machine;
    this.steps = steps;
    this.descriptions =
        new ArrayList<>(Collections.nCopies(steps.size(), () -> "nothing: no row reaches it"));
  }

  LoweredCode lower(Shape input) {
    World world = machine.start();
    machine.orRefuse(
        world, () -> apply(world, Functions.read(machine, world, Op.INPUT, input, 0), 0));
    current = steps.size() - 1;
    return Functions.finish(machine, input, output(), descriptions);
  }

  /** The steps after a flatMap are lowered once for each iterator that it may push from. */
  private Shape output() {
    List<Shape> shapes = machine.code.emits().stream().map(emitted::get).distinct().toList();
    if (shapes.size() > 1) {
      throw new Refusal("its results differ in kind from one iterator to another");
    }
    return shapes.isEmpty() ? Shape.Special.NULL : shapes.get(0);
  }

  /** After a refusal. */
  int stepsThatMayLower() {
    return current;
  }

  private Value apply(World world, Value row, int index) {
    if (index == steps.size()) {
      current = index - 1;
      return emit(world, row);
    }
    current = index;
    Step step = steps.get(index);
    Describer describer = new Describer(machine).name(world, row, "row");
    Value result =
        machine.orRefuse(world, () -> Functions.apply(machine, world, step.function(), row));
    descriptions.set(index, describer.describe(world, result));
    return switch (step.kind()) {
      case MAP -> apply(world, result, index + 1);
      case FILTER ->
          machine.fork(
              world,
              isTrue(world, result),
              kept -> apply(kept, row, index + 1),
              dropped -> Value.NULL);
      case FLAT_MAP -> forEach(world, result, index);
    };
  }

  private Expr isTrue(World world, Value answer) {
    Exprs exprs = machine.exprs;
    Expr truth =
        machine.orRefuse(world, () -> machine.calls.unbox(world, answer, Shape.Scalar.BOOLEAN));
    return exprs.not(exprs.equal(truth, exprs.of(0)));
  }

  private Value forEach(World world, Value rows, int index) {
    Value rest =
        new Value.Callback(
            (round, row) -> {
              apply(round, row, index + 1);
              current = index;
            });
    String loop = machine.calls.isStandIn(rows) ? "push" : "pull";
    Value done =
        machine.orRefuse(world, () -> machine.calls.model(world, Loops.class, loop, rows, rest));
    if (machine.unsupported() != null && emitted.isEmpty()) {
      throw new Refusal(machine.unsupported());
    }
    return done;
  }

  private Value emit(World world, Value row) {
    Shape shape = Functions.shapeOfResult(machine, world, row);
    Statement emit =
        new Statement.Emit(
            machine.orRefuse(world, () -> machine.flattener.flattenResult(world, row, shape)));
    machine.code.add(world, emit);
    emitted.put(emit, shape);
    return Value.NULL;
  }

  /** Executed symbolically, like a model. */
  static final class Loops {
    private Loops() {}

    static void push(Iterator<?> rows, Consumer<Object> rest) {
      rows.forEachRemaining(rest);
    }

    static void pull(Iterator<?> rows, Consumer<Object> rest) {
      while (rows.hasNext()) {
        rest.accept(rows.next());
      }
    }
  }
}
