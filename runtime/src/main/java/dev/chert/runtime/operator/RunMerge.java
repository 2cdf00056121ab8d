package dev.chert.runtime.operator;

import dev.chert.lowering.Order;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs in rounds. Of the rows at hand, all up to the least of the runs' last keys are
 * safe to put out, and the radix sort orders those faster than a heap would pick them one by one.
 */
final class RunMerge {
  private final TaskScope scope;
  private final Comparator<@Nullable Object> comparator;
  private final SortKeys sortKeys;
  private final List<Run> runs = new ArrayList<>();

  /** Ties go to the earlier run. */
  RunMerge(TaskScope scope, Order order, SortKeys sortKeys, List<Operator> sortedRuns) {
    this.scope = scope;
    this.comparator = order.comparator();
    this.sortKeys = sortKeys;
    sortedRuns.forEach(pairs -> runs.add(new Run(pairs)));
  }

  /** The next rows, or null at the end. */
  @Nullable Operator nextRound() {
    runs.removeIf(run -> !run.refill());
    if (runs.isEmpty()) {
      return null;
    }
    int bounding = 0;
    for (int i = 1; i < runs.size(); i++) {
      bounding =
          comparator.compare(runs.get(i).lastKey, runs.get(bounding).lastKey) < 0 ? i : bounding;
    }
    PairBuffer round = new PairBuffer(scope);
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      run.moveTo(
          round,
          i == bounding
              ? run.size()
              : run.endOfKeysBefore(runs.get(bounding).lastKey, i < bounding));
    }
    return round.sorted(sortKeys);
  }

  private final class Run {
    private final Operator pairs;
    private Iterator<?> objects = Collections.emptyIterator();
    private PairBuffer atHand = new PairBuffer(scope);
    private int position;
    private @Nullable Object lastKey;

    Run(Operator pairs) {
      this.pairs = pairs;
    }

    int size() {
      return atHand.size();
    }

    /** Returns false at the end of the run. */
    boolean refill() {
      while (position == size()) {
        atHand.close();
        Rows rows =
            objects.hasNext() ? new Rows.Boxed(objects) : pairs.next(Demand.OBJECTS_IN_ORDER);
        if (rows == null) {
          return false;
        }
        if (rows instanceof Rows.Boxed boxed) {
          objects = boxed.iterator();
          rows = new Rows.Boxed(Iterators.limited(objects, scope.batchRows() / 8 + 1));
        }
        atHand = new PairBuffer(scope);
        position = 0;
        Pairs.split(scope, rows, atHand::add, atHand::add);
        lastKey = size() == 0 ? null : keyAt(size() - 1);
      }
      return true;
    }

    int endOfKeysBefore(@Nullable Object bound, boolean includesTies) {
      int low = position;
      int high = size();
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (comparator.compare(keyAt(middle), bound) < (includesTies ? 1 : 0)) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }

    void moveTo(PairBuffer round, int end) {
      if (end > position) {
        Rows.Columns all = atHand.pairs();
        Rows.Columns some =
            new Rows.Columns(all.shape(), all.batch().slice(position, end - position));
        round.add(Pairs.keys(some), Pairs.values(some));
        position = end;
      }
    }

    private @Nullable Object keyAt(int row) {
      return scope.codec(atHand.keys.shape()).read(atHand.keys.table().batch(), row);
    }
  }
}
