package dev.chert.runtime.operator;

import dev.chert.lowering.Order;
import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Ints;
import dev.chert.vector.sort.Bounds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the first k rows of an order. The last of them is a threshold that most rows fail. */
final class TopK implements Demand {
  private final TaskScope scope;
  private final int k;
  private final SortKeys sortKeys;
  private final Comparator<@Nullable Object> comparator;
  private final Ints selected;
  private RowTable kept;

  /** Set once k rows have been seen; {@link #bound} too, if their order is one of columns. */
  private boolean hasThreshold;

  private @Nullable Object threshold;
  private @Nullable Bounds bound;
  private Shape boundShape = Shape.Special.NOTHING;

  TopK(TaskScope scope, int k, Order order) {
    this.scope = scope;
    this.k = k;
    this.sortKeys = new SortKeys(scope, order);
    this.comparator = order.comparator();
    this.selected = new Ints(scope.region(), 0);
    this.kept = new RowTable(scope);
  }

  List<@Nullable Object> select(Operator input) {
    for (Rows rows = input.next(this); rows != null; rows = input.next(this)) {
      if (!(rows instanceof Rows.Columns columns && addColumns(columns))) {
        Iterators.of(scope, rows).forEachRemaining(this::addRow);
      }
    }
    cut();
    List<@Nullable Object> result = new ArrayList<>();
    Iterators.of(scope, kept.columns()).forEachRemaining(result::add);
    return result;
  }

  @Override
  public boolean sees(Aspect aspect, Shape shape) {
    return switch (aspect) {
      case ORDER -> !sortKeys.coversAllOf(shape);
      case IDENTITY -> true;
      case TIMING -> !sortKeys.lowersFor(shape);
    };
  }

  private boolean addColumns(Rows.Columns rows) {
    if (!hasThreshold) {
      kept.append(rows);
    } else {
      boolean comparable = bound != null && boundShape.equals(rows.shape());
      SortKeys.Found keys =
          comparable && kept.shape().equals(boundShape) ? sortKeys.of(rows) : null;
      if (keys == null || bound == null) {
        return false;
      }
      selected.reserve(rows.batch().size());
      int count = bound.selectBefore(keys.columns(), selected);
      kept.table().gather(rows.batch(), selected, 0, count);
      kept.table().ownLast(count);
    }
    cutIfFull();
    return true;
  }

  private void addRow(@Nullable Object row) {
    if (!hasThreshold || comparator.compare(row, threshold) < 0) {
      kept.append(row);
      cutIfFull();
    }
  }

  private void cutIfFull() {
    if (kept.size() >= (long) k + Math.max(k, scope.batchRows() / 2)) {
      cut();
      Rows.Columns last = new Rows.Columns(kept.shape(), kept.table().batch().slice(k - 1, 1));
      hasThreshold = true;
      threshold = Iterators.of(scope, last).next();
      if (bound != null) {
        bound.close();
      }
      SortKeys.Found key = sortKeys.of(last);
      bound = key == null ? null : new Bounds(scope.region(), key.key(), key.columns());
      boundShape = last.shape();
    }
  }

  private void cut() {
    Ints order = sortKeys.sort(kept.columns(), scope.region());
    int count = Math.min(k, kept.size());
    RowTable first = new RowTable(scope, scope.region(), kept.shape());
    first.table().gather(kept.table().batch(), order, 0, count);
    first.table().ownLast(count);
    order.free();
    kept.close();
    kept = first;
  }
}
