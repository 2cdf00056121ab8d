package dev.chert.runtime.operator;

import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Table;
import org.jspecify.annotations.Nullable;

/** Rows that are all at hand, put out batch by batch in a given order. */
final class Reordered implements Operator {
  /** More rows than this do not fit the cache. */
  private static final int CACHED_ROWS = 1 << 16;

  private final TaskScope scope;
  private final Rows.Columns rows;
  private final @Nullable Ints order;
  private final int count;
  private @Nullable Table gathered;
  private int position;

  /** Without an {@code order} the rows stay as they are. */
  Reordered(TaskScope scope, Rows.Columns rows, @Nullable Ints order) {
    this(scope, rows, order, rows.batch().size());
  }

  Reordered(TaskScope scope, Rows.Columns rows, @Nullable Ints order, int count) {
    this.scope = scope;
    this.rows = rows;
    this.order = order;
    this.count = count;
  }

  @Override
  public @Nullable Rows next(Demand demand) {
    int size = Math.min(scope.batchRows(), count - position);
    if (size == 0) {
      return null;
    }
    scope.checkCancelled();
    int from = position;
    position += size;
    if (order == null) {
      return new Rows.Columns(rows.shape(), rows.batch().slice(from, size));
    }
    if (gathered == null) {
      gathered = new Table(scope.region(), rows.shape().lanes(), size);
    }
    gathered.clear();
    if (rows.batch().size() > CACHED_ROWS) {
      gathered.gatherScattered(rows.batch(), order, from, size);
    } else {
      gathered.gather(rows.batch(), order, from, size);
    }
    return new Rows.Columns(rows.shape(), gathered.batch());
  }
}
