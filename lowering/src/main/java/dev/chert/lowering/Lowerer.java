package dev.chert.lowering;

import dev.chert.lowering.bytecode.Refusal;
import dev.chert.lowering.bytecode.Sources;
import dev.chert.lowering.library.JdkLibrary;
import dev.chert.lowering.shape.JdkValue;
import dev.chert.lowering.shape.Likeness;
import dev.chert.lowering.shape.NaNs;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import dev.chert.lowering.symbolic.Intrinsics;
import dev.chert.lowering.symbolic.Machine;
import dev.chert.lowering.symbolic.Reflexivity;
import dev.chert.vector.sort.SortKey;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides, by reading bytecode, what can run on columns. Functions are lowered as they are now,
 * with what they have captured, so each task lowers its own copies. Thread-safe.
 */
public final class Lowerer {
  /** A longer run is cut, since its loop would be too long to compile. */
  private static final int LONGEST_RUN = 24;

  private final Dialect dialect;
  private final Shapes shapes = new Shapes(this::canRebuild);
  private final Map<Shape, Boolean> equalByColumns = new ConcurrentHashMap<>();
  private final Map<Shape, Likeness> likenesses = new ConcurrentHashMap<>();
  private @Nullable Intrinsics intrinsics;

  public Lowerer(Dialect dialect) {
    this.dialect = dialect;
    dialect.teach(shapes);
  }

  public Shapes shapes() {
    return shapes;
  }

  /** Lowers as many of the first steps as can run as one loop. */
  public LoweredSteps steps(List<Step> steps, Shape input) {
    String refusal = "";
    for (int count = Math.min(steps.size(), LONGEST_RUN); count > 0; ) {
      RunLowering run = new RunLowering(machine(), steps.subList(0, count));
      Outcome<LoweredCode> outcome = attempt(input, () -> run.lower(input));
      if (outcome instanceof Outcome.Lowered<LoweredCode> lowered) {
        return new LoweredSteps(count, lowered.code(), null);
      }
      refusal = ((Outcome.Refused<LoweredCode>) outcome).reason();
      count = run.stepsThatMayLower();
    }
    return new LoweredSteps(0, null, refusal);
  }

  public Outcome<LoweredCode> fold(Fold fold, Shape values) {
    return attempt(values, () -> FoldLowering.lower(machine(), fold, values));
  }

  public Outcome<LoweredOrder> order(Order order, Shape rows) {
    if (order.compare() == null && rows instanceof Shape.Scalar) {
      return new Outcome.Lowered<>(
          new LoweredOrder(
              new SortKey(order.descending()),
              List.of(0),
              null,
              List.of(LoweredOrder.Condition.NONE),
              "a radix key"));
    }
    return attempt(rows, () -> new Comparison(machine(), rows).asOrder(order));
  }

  /**
   * Whether keys of this shape are equal exactly when their columns are, NaN and -0.0 aside. For a
   * user's class that takes a proof, and without {@code mayReadBytecode} the answer is no.
   */
  public boolean isEqualByColumns(Shape key, boolean mayReadBytecode) {
    if (key.lanes().isEmpty() || isEqualByDefinition(key)) {
      return !key.lanes().isEmpty();
    }
    return mayReadBytecode
        && equalByColumns.computeIfAbsent(
            key,
            shape ->
                attempt(shape, () -> new Comparison(machine(), shape).proveEqualByColumns())
                    instanceof Outcome.Lowered);
  }

  public Likeness likeness(Shape rows) {
    return likenesses.computeIfAbsent(
        rows,
        shape ->
            attempt(Shape.Special.NULL, () -> Reflexivity.prove(this::machine, shape))
                    instanceof Outcome.Lowered<Likeness> proof
                ? proof.code()
                : Likeness.UNPROVED);
  }

  /** Where the user wrote a function. */
  public String sourceOf(Object function) {
    return Sources.of(function);
  }

  private boolean isEqualByDefinition(Shape shape) {
    if (shape instanceof Shape.Struct struct && struct.layout().isTuple()) {
      return shape.parts().stream().allMatch(this::isPartEqualByDefinition);
    } else if (shape instanceof Shape.OrNull orNull && orNull.nullObject() != null) {
      return isEqualByDefinition(orNull.value());
    } else if (shape instanceof Shape.Singleton) {
      return true;
    } else if (shape instanceof Shape.Sequence list) {
      // Inside a list nobody looks for NaN and -0.0.
      return !list.container().type().isArray()
          && new NaNs(list, Set.of()).holders().isEmpty()
          && isPartEqualByDefinition(list.element());
    }
    return shape instanceof Shape.Scalar
        || shape instanceof Shape.Enumerated
        || shape instanceof JdkValue;
  }

  /** Null is a key apart, but a field like any other. */
  private boolean isPartEqualByDefinition(Shape part) {
    return part == Shape.Special.NULL
        || isEqualByDefinition(part instanceof Shape.OrNull orNull ? orNull.value() : part);
  }

  private boolean canRebuild(Class<?> type) {
    return IdentityTests.ofRows(type).isEmpty()
        && (!type.isRecord()
            || attempt(Shape.Special.NULL, () -> RecordCheck.run(machine(), type))
                instanceof Outcome.Lowered);
  }

  /** When the analysis itself fails, the function is called: that is slower and never wrong. */
  private static <T> Outcome<T> attempt(Shape input, Supplier<T> lowering) {
    if (!input.isOffHeap()) {
      return new Outcome.Refused<>("its rows are objects");
    }
    try {
      return new Outcome.Lowered<>(lowering.get());
    } catch (Refusal refusal) {
      return new Outcome.Refused<>(refusal.reason());
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      System.getLogger("dev.chert.lowering").log(Level.DEBUG, "The analysis failed", e);
      return new Outcome.Refused<>("the analysis failed: " + e);
    }
  }

  private synchronized Machine machine() {
    if (intrinsics == null) {
      Intrinsics table = JdkLibrary.newTable();
      ComparatorCheck.register(table);
      dialect.teach(table);
      intrinsics = table;
    }
    return new Machine(shapes, intrinsics);
  }
}
