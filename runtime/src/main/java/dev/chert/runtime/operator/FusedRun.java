package dev.chert.runtime.operator;

import dev.chert.lowering.LoweredCode;
import dev.chert.lowering.LoweredSteps;
import dev.chert.lowering.Step;
import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Batch;
import dev.chert.vector.program.CompiledProgram;
import dev.chert.vector.program.Runner;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The leading steps of a run that lower for one shape: their loop, and the replay of odd rows. */
final class FusedRun {
  /** A cheaper loop gains less on another core than the copies of its rows cost. */
  private static final int LEAST_NANOS_PER_ROW_TO_SPLIT = 12;

  /** Enough to pay for setting up a split that may end at once. */
  private static final int ROWS_BEFORE_SPLITTING = 50_000;

  /** So few fields of an object are read in the time that it takes to call the steps on it. */
  private static final int CHEAPLY_ENCODED_LANES = 3;

  private final TaskScope scope;
  private final List<Step> steps;
  private final Shape input;
  private final Report.Meter meter;
  private final LoweredSteps lowered;
  private @Nullable Runner runner;
  private long rows;
  private long replays;
  private double recentNanosPerRow;
  private long rowsAtEndOfSplit;

  FusedRun(TaskScope scope, List<Step> steps, Shape input, Report.Meter meter) {
    this.scope = scope;
    this.steps = steps;
    this.input = input;
    this.meter = meter;
    this.lowered = scope.lowered().steps(steps, input);
  }

  int length() {
    return lowered.count();
  }

  boolean isWhole() {
    return length() == steps.size();
  }

  Shape input() {
    return input;
  }

  CompiledProgram program() {
    return code().program();
  }

  Shape output() {
    return code().output();
  }

  /** Whether it matters when these steps run, relative to other code of the user's. */
  boolean dependsOnTiming() {
    return code().dependsOnTiming();
  }

  /** Whether the loop is likely to gain more than it costs to turn objects into its input. */
  boolean paysForEncoding() {
    return input.lanes().size() <= CHEAPLY_ENCODED_LANES + code().kernelCalls();
  }

  Supplier<String> description(int step) {
    return code().descriptions().get(step);
  }

  boolean suits(Demand demand) {
    return length() > 0
        && !replaysTooOften()
        && !(code().sharesState() && (!isWhole() || demand.sees(Demand.Aspect.TIMING, output())));
  }

  String whyUnsuited() {
    if (length() == 0) {
      return Objects.requireNonNull(lowered.refusal());
    }
    return replaysTooOften()
        ? "too many rows were replayed"
        : "it shares mutable state with code that is called after it";
  }

  /** Whether an aspect of the input could be seen in these steps or through them. */
  boolean reveals(Demand.Aspect aspect, Demand downstream) {
    if (!isWhole() || !suits(downstream)) {
      return true;
    }
    return switch (aspect) {
      case ORDER -> dependsOnTiming() || downstream.sees(aspect, output());
      case IDENTITY, ORIGINALS ->
          code().mayChangeInput() || (code().passesOnInput() && downstream.sees(aspect, output()));
      case TIMING -> dependsOnTiming() || downstream.sees(aspect, output());
    };
  }

  /** Whether these rows could be run early and on another core, unnoticed, and to some purpose. */
  boolean gainsFromSplitting(Rows.Columns columns, Demand demand) {
    boolean isCostly =
        rows - rowsAtEndOfSplit >= ROWS_BEFORE_SPLITTING
            && recentNanosPerRow >= LEAST_NANOS_PER_ROW_TO_SPLIT;
    return (isCostly || scope.tuning().alwaysSplits())
        && Window.isPossible(scope)
        && demand.drains()
        && columns.shape().equals(input)
        && input.isOffHeap()
        && !reveals(Demand.Aspect.TIMING, demand)
        && EarlyInput.bytesOf(columns.batch()) <= Window.PIECE_BYTES / 2;
  }

  void noteEndOfSplit() {
    rowsAtEndOfSplit = rows;
  }

  /** Notes rows that the loop has run. */
  void count(int loweredRows, long nanos) {
    rows += loweredRows;
    recentNanosPerRow += ((double) nanos / Math.max(1, loweredRows) - recentNanosPerRow) / 8;
  }

  /** The rows after these steps. A replayed row is run when its turn comes, and not before. */
  Operator over(Rows.Columns columns) {
    if (runner == null) {
      runner = scope.runner(program());
    }
    Runner loop = runner;
    Batch batch = columns.batch();
    return new Operator() {
      private int position;
      private boolean mustReplay;

      @Override
      public @Nullable Rows next(Demand demand) {
        while (position < batch.size()) {
          if (mustReplay || replaysTooOften()) {
            int count = replaysTooOften() ? batch.size() - position : 1;
            mustReplay = false;
            position += count;
            return replay(batch.slice(position - count, count));
          }
          int from = position;
          long start = System.nanoTime();
          position = loop.transform(batch, from);
          count(position - from, System.nanoTime() - start);
          mustReplay = loop.stoppedAtUnusualRow();
          Batch output = loop.output();
          if (output.size() > 0) {
            return new Rows.Columns(output(), output);
          }
        }
        return null;
      }
    };
  }

  private Rows replay(Batch batch) {
    replays += batch.size();
    meter.replayedRows += batch.size();
    Iterator<?> objects = Iterators.of(scope, new Rows.Columns(input, batch));
    return new Rows.Boxed(new CalledSteps(scope, objects, steps.subList(0, length())));
  }

  /** The loop holds the shared state as it once was, and other code may have changed it since. */
  private boolean replaysTooOften() {
    return Replays.areTooMany(replays, rows) || code().isStale();
  }

  private LoweredCode code() {
    return Objects.requireNonNull(lowered.code());
  }
}
