package dev.chert.runtime.operator;

import dev.chert.lowering.Step;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.symbolic.Initializers;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Applies a run of steps. Columns go through as many steps as lower, in one loop. Objects go
 * through the user's functions, and become columns again if all the steps that remain lower.
 */
final class Pipeline implements Operator {
  /** Each attempt to get back to columns nests an iterator, so long runs make none. */
  private static final int MOST_REENTRIES = 16;

  /** Rows that have been through the steps before {@code nextStep}. */
  private record Feed(Operator rows, int nextStep, boolean triesColumns) {}

  private final TaskScope scope;
  private final Operator input;
  private final List<Step> steps;
  private final Report.Meter meter;
  private final Deque<Feed> feeds = new ArrayDeque<>();
  private final Map<Integer, ByShape<FusedRun>> runs = new HashMap<>();
  private final Map<Integer, RowEncoder> encoders = new HashMap<>();
  private final boolean[] explained;
  private boolean inputEnded;
  private long lazyRows;
  private int initialized = Initializers.progress();

  Pipeline(TaskScope scope, Operator input, List<Step> steps, Report.Meter meter) {
    this.scope = scope;
    this.input = input;
    this.steps = steps;
    this.meter = meter;
    this.explained = new boolean[steps.size()];
  }

  @Override
  public @Nullable Rows next(Demand demand) {
    while (true) {
      Feed feed = feeds.peek();
      Rows rows = feed == null ? read(demand) : feed.rows.next(demand);
      int step = feed == null ? 0 : feed.nextStep;
      if (rows == null && feed != null) {
        feeds.pop();
      } else if (rows == null || step == steps.size()) {
        return rows;
      } else if (feed == null
          && rows instanceof Rows.Columns columns
          && staysLazy(columns, demand)) {
        Iterator<?> called = new CalledSteps(scope, Iterators.of(scope, columns), steps);
        feeds.push(new Feed(Operators.of(called), steps.size(), false));
      } else if (rows instanceof Rows.Columns columns) {
        FusedRun run = scope.worthLowering() ? runAt(step, columns.shape()) : null;
        if (feed == null && run != null && run.gainsFromSplitting(columns, demand)) {
          split(run, columns);
        } else {
          feeds.push(fromColumns(run, columns, step, demand));
        }
      } else {
        Iterator<?> objects = ((Rows.Boxed) rows).iterator();
        feeds.push(fromObjects(objects, step, feed == null || feed.triesColumns, demand));
      }
    }
  }

  private @Nullable Rows read(Demand demand) {
    // A row has initialized a class that the analysis had to stop at, so more may lower now.
    if (feeds.isEmpty() && initialized != Initializers.progress()) {
      initialized = Initializers.progress();
      runs.clear();
      Arrays.fill(explained, false);
    }
    Rows rows = inputEnded ? null : input.next(new Upstream(demand));
    inputEnded = rows == null;
    return rows;
  }

  /** A loop runs a whole batch, whose later rows may be dear, or never end, and not be wanted. */
  private boolean staysLazy(Rows.Columns columns, Demand demand) {
    boolean isLazy = !demand.drains() && scope.staysLazy(lazyRows);
    lazyRows += columns.batch().size();
    return isLazy;
  }

  /** Hands these rows of the input, and those that follow, to spare cores. */
  private void split(FusedRun run, Rows.Columns columns) {
    explain(run, 0);
    EarlyInput early = new EarlyInput(columns, this::read, run::gainsFromSplitting);
    Operator leftOver =
        demand -> {
          run.noteEndOfSplit();
          return early.takeLeftOver();
        };
    Window window = new Window(scope, region -> new SplitRun(scope, run, early, region));
    feeds.push(new Feed(leftOver, 0, true));
    feeds.push(new Feed(window, run.length(), false));
  }

  private Feed fromColumns(@Nullable FusedRun run, Rows.Columns columns, int step, Demand demand) {
    if (run != null && run.suits(demand)) {
      explain(run, step);
      return new Feed(run.over(columns), step + run.length(), false);
    }
    if (run != null) {
      explainCall(step, run.whyUnsuited());
    }
    return fromObjects(Iterators.of(scope, columns), step, false, demand);
  }

  private Feed fromObjects(Iterator<?> objects, int step, boolean triesColumns, Demand demand) {
    boolean mayReenter =
        scope.tuning().lowers() && demand.drains() && steps.size() - step <= MOST_REENTRIES;
    if (mayReenter && triesColumns) {
      RowEncoder encoder =
          encoders.computeIfAbsent(
              step, key -> new RowEncoder(scope, shape -> reenters(step, shape, demand)));
      return new Feed(encoder.encode(objects), step, false);
    }
    int end = mayReenter && scope.worthLowering() ? step + 1 : steps.size();
    for (int called = step; called < end; called++) {
      explainCall(called, scope.worthLowering() ? "its rows are objects" : scope.whyNotLowering());
    }
    return new Feed(
        Operators.of(new CalledSteps(scope, objects, steps.subList(step, end))), end, true);
  }

  private boolean reenters(int step, Shape shape, Demand demand) {
    FusedRun run = runAt(step, shape);
    if (run.length() == 0) {
      explainCall(step, run.whyUnsuited());
    } else if (run.dependsOnTiming()) {
      explainCall(step, "it could act on, or see the effects of, code that is called before it");
    } else if (!run.paysForEncoding()) {
      explainCall(step, "its rows are objects, with more fields than it has work");
    }
    return run.isWhole()
        && run.paysForEncoding()
        && !run.dependsOnTiming()
        && !demand.sees(Demand.Aspect.TIMING, run.output());
  }

  private FusedRun runAt(int step, Shape shape) {
    ByShape<FusedRun> fromStep = runs.get(step);
    if (fromStep == null) {
      fromStep =
          new ByShape<>(
              rows -> new FusedRun(scope, steps.subList(step, steps.size()), rows, meter));
      runs.put(step, fromStep);
    }
    return fromStep.get(shape);
  }

  private void explain(FusedRun run, int first) {
    for (int i = 0; i < run.length() && !explained[first + i]; i++) {
      explained[first + i] = true;
      Step step = steps.get(first + i);
      scope.report().lowered(step.name(), step.function(), run.description(i));
    }
  }

  private void explainCall(int index, String reason) {
    if (!explained[index]) {
      explained[index] = true;
      scope.report().called(steps.get(index).name(), steps.get(index).function(), reason);
    }
  }

  /** The steps hide from their input whatever the consumer does not see, if they all lower. */
  private final class Upstream implements Demand {
    private final Demand downstream;

    Upstream(Demand downstream) {
      this.downstream = downstream;
    }

    @Override
    public boolean sees(Aspect aspect, Shape shape) {
      return !scope.worthLowering() || runAt(0, shape).reveals(aspect, downstream);
    }

    @Override
    public boolean drains() {
      return downstream.drains();
    }
  }
}
