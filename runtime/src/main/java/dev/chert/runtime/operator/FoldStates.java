package dev.chert.runtime.operator;

import dev.chert.lowering.Fold;
import dev.chert.lowering.LoweredCode;
import dev.chert.lowering.Outcome;
import dev.chert.lowering.Unchecked;
import dev.chert.lowering.shape.Codec;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Table;
import dev.chert.vector.program.Associativity;
import dev.chert.vector.program.Runner;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The state of a fold for each group. States are columns while the fold is lowered and they keep
 * one shape, and objects otherwise.
 */
final class FoldStates {
  /**
   * Replaced strings and lists are collected once all take this much more than three times the live
   * ones. Texts that grow take two and a half, when each has been copied once and has its room.
   */
  private static final long GARBAGE_BYTES = 8 << 20;

  /** A replay copies its state, so that of a large one counts as many. */
  private static final int BYTES_PER_REPLAY = 1 << 10;

  private final TaskScope scope;
  private final Fold fold;
  private final Report.Meter meter;
  private final HeapSize heapSize;
  private final ByShape<Outcome<LoweredCode>> outcomes = new ByShape<>(this::lower);
  private final ByShape<Runner> runners = new ByShape<>(this::newRunner);
  private @Nullable Object[] objects = new Object[8];
  private int objectCount;
  private @Nullable Table table;
  private Shape shape = Shape.Special.OPAQUE;
  private boolean staysObjects;
  private final Set<Shape> calledShapes = new HashSet<>();
  private long calledRows;
  private boolean userCodeRan;
  private long liveBytes;
  private long rows;
  private long replays;

  FoldStates(TaskScope scope, Fold fold, Report.Meter meter) {
    this.scope = scope;
    this.fold = fold;
    this.meter = meter;
    this.staysObjects = !scope.tuning().lowers();
    this.heapSize = new HeapSize(scope);
  }

  /**
   * Whether values of this shape would be folded without calling the user's code or sharing its
   * state.
   */
  boolean lowersFor(Shape values) {
    LoweredCode code = codeFor(values);
    return code != null && !code.dependsOnTiming();
  }

  /** What the fold could notice of its values. */
  boolean sees(Demand.Aspect aspect, Shape values) {
    return switch (aspect) {
      case ORDER, IDENTITY -> true;
      case ORIGINALS -> values.hasIdentity() && mayChange(values);
      case TIMING -> !lowersFor(values);
    };
  }

  private boolean mayChange(Shape values) {
    LoweredCode code = codeFor(values);
    return code == null || code.mayChangeInput();
  }

  /** Whether the fold only combines values of this shape, in a way that may be regrouped. */
  boolean isAssociativeFor(Shape values) {
    LoweredCode code = fold.zero() == null && fold.create() == null ? codeFor(values) : null;
    return code != null
        && code.output().equals(values)
        && !code.sharesState()
        && Associativity.holdsFor(code.program());
  }

  /** Code that was lowered cannot count on mutable state once other code has had a turn. */
  void noteUserCode() {
    userCodeRan = true;
  }

  /** The states by group id. */
  Rows.Columns states() {
    if (outcomes.isEmpty() && objectCount > 0) {
      String reason = scope.worthLowering() ? "its rows are objects" : scope.whyNotLowering();
      scope.report().called(fold.name(), fold.add(), reason);
    }
    return columns();
  }

  private Rows.Columns columns() {
    return new Rows.Columns(
        shape, table != null ? table.batch() : new Batch(objectCount, Column.of(objects)));
  }

  long heapBytes() {
    return table != null ? 0 : heapSize.of(columns());
  }

  /** Frees the heap after a spill, since a {@link Combiner} still holds this. */
  void dropObjects() {
    Arrays.fill(objects, null);
  }

  /** Takes back, as the next groups, states that were spilled. */
  void restore(Rows.Columns states) {
    if (table == null && objectCount == 0 && states.shape().isOffHeap() && scope.worthLowering()) {
      tableOf(states.shape());
    }
    if (table != null && shape.equals(states.shape())) {
      table.append(states.batch());
    } else {
      Iterators.of(scope, states).forEachRemaining(this::restore);
    }
  }

  void restore(@Nullable Object state) {
    if (table != null) {
      moveToObjects();
    }
    setObject(objectCount, state);
  }

  /** New ids come in ascending order, and all are below {@code groups}. */
  void add(Rows.Columns values, Ints ids, int groups) {
    Batch batch = values.batch();
    for (int row = 0; row < batch.size(); ) {
      LoweredCode code = codeFor(values.shape());
      Table states = code == null ? null : tableOf(code.output());
      if (code == null || states == null) {
        callFor(values, ids, row, batch.size());
        return;
      }
      states.reserve(groups - states.size());
      Runner runner = runners.get(values.shape());
      int next = runner.fold(batch, row, ids, states);
      rows += next - row;
      collectGarbage(states);
      if (next < batch.size()) {
        meter.replayedRows++;
        callFor(values, ids, next, ++next);
      }
      row = next;
    }
  }

  /** Others may hold the value too. */
  void add(int id, @Nullable Object value) {
    if (!staysObjects) {
      noteCall(scope.shapeOf(value, Shapes.Mode.SHARED), 1);
    }
    call(id, value);
  }

  private void callFor(Rows.Columns values, Ints ids, int from, int to) {
    noteCall(values.shape(), to - from);
    Codec codec = scope.codec(values.shape());
    for (int row = from; row < to; row++) {
      call(ids.get(row), codec.read(values.batch(), row));
    }
  }

  /** A state that a call made may be shared, unless all that the call could do has been lowered. */
  private void noteCall(Shape values, int count) {
    calledRows += count;
    calledShapes.add(values);
    boolean isPastWarmUp =
        table == null && calledRows > scope.tuning().minRows() + 2L * scope.batchRows();
    if (!values.isOffHeap() || isPastWarmUp || (table != null && !canCopyStates(shape))) {
      moveToObjects();
    }
  }

  private boolean canCopyStates(Shape stateShape) {
    return !stateShape.hasIdentity()
        || calledShapes.stream()
            .allMatch(
                values ->
                    outcomes.get(values) instanceof Outcome.Lowered<LoweredCode> lowered
                        && !lowered.code().mayActOnReplay());
  }

  private void call(int id, @Nullable Object value) {
    userCodeRan = true;
    try {
      if (table != null) {
        callInTable(id, value, table);
      } else {
        setObject(id, id == objectCount ? fold.start(value) : fold.add().apply(objects[id], value));
      }
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }

  private void callInTable(int id, @Nullable Object value, Table states) throws Exception {
    Codec codec = scope.codec(shape);
    boolean isNew = id == states.size();
    Object state =
        isNew ? fold.start(value) : fold.add().apply(codec.read(states.batch(), id), value);
    // Tried apart first: a write that fails leaves its row half done.
    boolean fits;
    try (Table trial = new Table(scope.region(), shape.lanes(), 1)) {
      fits =
          codec.append(state, trial)
              && scope.equalTheirCopies(new Rows.Columns(shape, trial.batch()));
      replays += 1 + trial.bytes().used() / BYTES_PER_REPLAY;
    }
    if (!fits || Replays.areTooMany(replays, rows)) {
      moveToObjects();
      setObject(id, state);
    } else if (isNew) {
      codec.append(state, states);
    } else {
      codec.write(state, states, id);
    }
  }

  private void setObject(int id, @Nullable Object state) {
    if (id == objectCount && ++objectCount > objects.length) {
      objects = Arrays.copyOf(objects, 2 * objects.length);
    }
    objects[id] = state;
  }

  /** Null if the fold of such values is called. */
  @Nullable LoweredCode codeFor(Shape values) {
    if (staysObjects || !scope.worthLowering()) {
      return null;
    }
    if (outcomes.get(values) instanceof Outcome.Lowered<LoweredCode> lowered) {
      LoweredCode code = lowered.code();
      boolean fitsTable = table == null || shape.equals(code.output());
      return fitsTable && !(userCodeRan && code.sharesState()) ? code : null;
    }
    return null;
  }

  private Runner newRunner(Shape values) {
    return scope.runner(Objects.requireNonNull(codeFor(values)).program());
  }

  private Outcome<LoweredCode> lower(Shape values) {
    Outcome<LoweredCode> outcome = scope.lowered().fold(fold, values);
    if (outcome instanceof Outcome.Lowered<LoweredCode> lowered) {
      scope.report().lowered(fold.name(), fold.add(), lowered.code().descriptions().get(0));
    } else if (outcome instanceof Outcome.Refused<LoweredCode> refused) {
      scope.report().called(fold.name(), fold.add(), refused.reason());
    }
    return outcome;
  }

  /** Moves the states into columns if they are not there yet. Null if they cannot go. */
  private @Nullable Table tableOf(Shape stateShape) {
    if (table == null) {
      Table states = new Table(scope.region(), stateShape.lanes(), objectCount);
      if (objectCount > 0 && !copyObjects(stateShape, states)) {
        states.close();
        staysObjects = true;
        return null;
      }
      objects = new Object[8];
      objectCount = 0;
      table = states;
      shape = stateShape;
    }
    return table;
  }

  /** False unless the copies are as good. */
  private boolean copyObjects(Shape stateShape, Table states) {
    Codec codec = scope.codec(stateShape);
    return canCopyStates(stateShape)
        && IntStream.range(0, objectCount).allMatch(id -> codec.append(objects[id], states))
        && scope.equalTheirCopies(new Rows.Columns(stateShape, states.batch()));
  }

  private void moveToObjects() {
    staysObjects = true;
    if (table != null) {
      Iterators.of(scope, columns()).forEachRemaining(state -> setObject(objectCount, state));
      table.close();
      table = null;
      shape = Shape.Special.OPAQUE;
    }
  }

  private void collectGarbage(Table states) {
    if (states.bytes().used() > 3 * liveBytes + GARBAGE_BYTES) {
      table = new Table(scope.region(), shape.lanes(), states.capacity());
      table.append(states.batch());
      liveBytes = table.bytes().used();
      states.close();
    }
  }
}
