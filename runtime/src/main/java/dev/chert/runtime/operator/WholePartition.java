package dev.chert.runtime.operator;

import dev.chert.lowering.LoweredCode;
import dev.chert.lowering.LoweredSteps;
import dev.chert.lowering.RowFunction;
import dev.chert.lowering.Step;
import dev.chert.lowering.Unchecked;
import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Lane;
import dev.chert.vector.column.ListLayout;
import dev.chert.vector.column.Views;
import dev.chert.vector.program.Runner;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies a function of a partition's iterator. It is lowered as a flatMap over one row, a list of
 * the whole partition, if all the rows come as columns of one shape and fit in memory.
 */
final class WholePartition implements Demand {
  /** Beyond this the lists that the function builds would not fit a loop's scratch memory. */
  private static final int LARGEST = 64 << 20;

  private static final String UNUSUAL_ROW = "it met an unusual row";

  private final TaskScope scope;
  private final Operator input;
  private final String name;
  private final RowFunction function;
  private final Report.Meter meter;
  private final ByShape<LoweredSteps> outcomes = new ByShape<>(this::lower);

  /** The function takes an Iterator and returns one. */
  WholePartition(
      TaskScope scope, Operator input, String name, RowFunction function, Report.Meter meter) {
    this.scope = scope;
    this.input = input;
    this.name = name;
    this.function = function;
    this.meter = meter;
  }

  Operator open() {
    if (!scope.worthLowering()) {
      return called(scope.whyNotLowering(), input);
    }
    if (scope.staysLazy(0)) {
      return called("only its first rows are wanted", input);
    }
    // Columns are computed without effects, and objects only when they are read.
    Rows first = input.next(this);
    if (!(first instanceof Rows.Columns columns)) {
      return called("its rows are objects", after(first));
    }
    LoweredSteps lowered = outcomes.get(columns.shape());
    LoweredCode code = lowered.code();
    if (code == null) {
      return called(Objects.requireNonNull(lowered.refusal()), after(first));
    }
    if (!code.sharesState()) {
      return lowered(columns, code);
    }
    return Operators.blocking(
        consumer -> {
          if (code.isStale() || consumer.sees(Demand.Aspect.TIMING, code.output())) {
            return called(
                "it shares mutable state with code that is called after it", after(first));
          }
          return lowered(columns, code);
        });
  }

  @Override
  public boolean sees(Aspect aspect, Shape shape) {
    LoweredCode code = aspect == Aspect.ORIGINALS ? outcomes.get(shape).code() : null;
    return code == null || code.mayChangeInput() || code.passesOnInput();
  }

  @Override
  public boolean drains() {
    return false;
  }

  private LoweredSteps lower(Shape row) {
    RowFunction onIterator = function;
    Step step =
        new Step(
            Step.Kind.FLAT_MAP,
            name,
            rows -> onIterator.apply(((Iterable<?>) Objects.requireNonNull(rows)).iterator()));
    Shape list =
        row.isOffHeap() ? new Shape.Sequence(scope.model().group(), row) : Shape.Special.OPAQUE;
    return scope.lowered().steps(List.of(step), list);
  }

  /** A loop that stops in the first of many batches is not worth holding them all for. */
  private boolean stopsEarly(Rows.Columns first, LoweredCode code) {
    if (code.hasEffects() || first.batch().size() < scope.batchRows()) {
      return false;
    }
    try (TaskScope trial = scope.nested()) {
      return runOn(trial, first.batch(), code) == null;
    }
  }

  private Operator lowered(Rows.Columns first, LoweredCode code) {
    if (stopsEarly(first, code)) {
      return called(UNUSUAL_ROW, after(first));
    }
    TaskScope work = scope.nested();
    return Operators.closing(run(work, first, code), work::close);
  }

  private Operator run(TaskScope work, Rows.Columns first, LoweredCode code) {
    RowTable all = new RowTable(work);
    long limit = Math.min(LARGEST, scope.tuning().operatorBytes() / 4);
    Rows rows = first;
    for (;
        rows instanceof Rows.Columns columns
            && columns.shape().equals(first.shape())
            && all.table().usedBytes() < limit;
        rows = input.next(this)) {
      all.append(columns);
    }
    Operator buffered = new Reordered(work, all.columns(), null);
    Rows unread = rows;
    if (unread != null) {
      return called(
          "its partition is too large, or holds objects",
          Operators.concat(List.of(() -> buffered, () -> after(unread))));
    }
    Batch output = runOn(work, all.table().batch(), code);
    if (output == null) {
      meter.replayedRows += all.size();
      return called(UNUSUAL_ROW, buffered);
    }
    scope.report().lowered(name, function, code.descriptions().get(0));
    return new Reordered(work, new Rows.Columns(code.output(), output), null);
  }

  /** Null if the loop met something unusual. */
  private static @Nullable Batch runOn(TaskScope work, Batch rows, LoweredCode code) {
    ListLayout layout = new ListLayout(rows.lanes());
    long size = layout.packedSize(rows, 0, rows.size());
    long view = work.region().allocate(Lane.BYTES.width() + size).address();
    layout.pack(rows, 0, rows.size(), view + Lane.BYTES.width());
    Views.put(view, view + Lane.BYTES.width(), (int) size);
    Runner runner = work.runner(code.program());
    runner.expect(rows.size(), size);
    return runner.transform(new Batch(1, Column.at(Lane.BYTES, view)), 0) == 0
        ? null
        : runner.output();
  }

  /** The input, with rows put back in front. */
  private Operator after(@Nullable Rows taken) {
    Iterator<Rows> once = Stream.ofNullable(taken).iterator();
    return demand -> once.hasNext() ? once.next() : taken == null ? null : input.next(demand);
  }

  private Operator called(String reason, Operator rows) {
    scope.report().called(name, function, reason);
    try {
      Object result = Objects.requireNonNull(function.apply(Operators.iterator(scope, rows)));
      // It may never end, and never ask for a row.
      return Operators.of(Iterators.counted((Iterator<?>) result, scope::checkCancelled));
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }
}
