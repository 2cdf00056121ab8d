package dev.chert.lowering;

import dev.chert.lowering.bytecode.Refusal;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.symbolic.Describer;
import dev.chert.lowering.symbolic.Machine;
import dev.chert.lowering.symbolic.Value;
import dev.chert.lowering.symbolic.World;
import dev.chert.vector.program.Op;
import dev.chert.vector.program.Statement;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lowers a fold into a program that starts or updates the state of each row's group. */
final class FoldLowering {
  /** A state may begin as null or as an empty list, and show its full shape only later. */
  private static final int MOST_WIDENINGS = 4;

  private final Machine machine;
  private final Fold fold;
  private Shape state;
  private boolean widened;
  private Supplier<String> description = () -> "";

  private FoldLowering(Machine machine, Fold fold, Shape state) {
    this.machine = machine;
    this.fold = fold;
    this.state = state;
  }

  static LoweredCode lower(Machine machine, Fold fold, Shape values) {
    Shape state = Shape.Special.NOTHING;
    for (int i = 0; i < MOST_WIDENINGS && state.isOffHeap(); i++) {
      FoldLowering lowering = new FoldLowering(machine.another(), fold, state);
      lowering.run(values);
      if (!lowering.widened) {
        return Functions.finish(
            lowering.machine, values, lowering.state, List.of(lowering.description));
      }
      state = lowering.state;
    }
    throw new Refusal("its result keeps changing type");
  }

  private void run(Shape values) {
    World world = machine.start();
    Value value =
        machine.orRefuse(world, () -> Functions.read(machine, world, Op.INPUT, values, 0));
    machine.fork(
        world,
        machine.exprs.startsGroup(),
        first -> machine.orRefuse(first, () -> start(first, value)),
        later -> machine.orRefuse(later, () -> update(later, value)));
    if (state.hasIdentity()) {
      machine.distrustGuessedClasses();
    }
  }

  private Value start(World world, Value value) {
    Value first = value;
    if (fold.zero() != null) {
      first =
          Functions.apply(
              machine, world, fold.add(), machine.constants.owned(world, zero(fold.zero())), value);
    } else if (fold.create() != null) {
      first = Functions.apply(machine, world, fold.create(), value);
    }
    state = Shape.union(state, Functions.shapeOfResult(machine, world, first));
    return store(world, first);
  }

  private Value update(World world, Value value) {
    Value before = Functions.read(machine, world, Op.STATE, state, 0);
    Describer describer =
        new Describer(machine).name(world, before, "state").name(world, value, "value");
    Value after = Functions.apply(machine, world, fold.add(), before, value);
    description = describer.describe(world, after);
    Shape wider = Shape.union(state, Functions.shapeOfResult(machine, world, after));
    widened = !wider.equals(state);
    state = wider;
    return widened ? Value.NULL : store(world, after);
  }

  private Value store(World world, Value newState) {
    machine.code.add(
        world, new Statement.Store(machine.flattener.flattenResult(world, newState, state)));
    return Value.NULL;
  }

  private static @Nullable Object zero(Fold.Zero zero) {
    try {
      return zero.get();
    } catch (Exception e) {
      throw new Refusal("its zero cannot be copied: " + e);
    }
  }
}
