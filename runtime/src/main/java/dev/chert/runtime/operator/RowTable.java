package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Codec;
import dev.chert.lowering.shape.Likeness;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import dev.chert.memory.Region;
import dev.chert.vector.column.Table;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Rows of one shape in a table. The shape widens to fit what is added, at worst to objects. */
final class RowTable implements AutoCloseable {
  private final TaskScope scope;
  private final Region region;
  private final HeapSize heapSize;
  private Shape shape;
  private boolean hasIdentity;
  private @Nullable Likeness likeness;
  private @Nullable Widening widening;
  private Codec codec;
  private Table table;

  RowTable(TaskScope scope) {
    this(scope, scope.region(), Shape.Special.NOTHING);
  }

  RowTable(TaskScope scope, Region region, Shape shape) {
    this.scope = scope;
    this.region = region;
    this.heapSize = new HeapSize(scope);
    this.shape = shape;
    this.hasIdentity = shape.hasIdentity();
    this.codec = scope.codec(shape);
    this.table = new Table(region, shape.lanes(), 16);
  }

  Shape shape() {
    return shape;
  }

  int size() {
    return table.size();
  }

  long heapBytes() {
    return heapSize.of(columns());
  }

  long bytesAsObjects() {
    return heapSize.asObjects(columns());
  }

  Table table() {
    return table;
  }

  /** Valid until rows are added. */
  Rows.Columns columns() {
    return new Rows.Columns(shape, table.batch());
  }

  void append(Rows.Columns rows) {
    if (!Widening.isPossible(rows.shape(), shape)) {
      widen(Shape.union(shape, rows.shape()));
    }
    if (shape.equals(rows.shape())) {
      table.append(rows.batch());
    } else if (Widening.isPossible(rows.shape(), shape)) {
      widening = widening != null ? widening : new Widening(region);
      table.append(widening.apply(rows, shape));
    } else {
      Iterators.of(scope, rows).forEachRemaining(this::appendOrKeep);
    }
  }

  /** Others may hold the object too, so what has identity in it stays an object. */
  void append(@Nullable Object row) {
    if (hasIdentity || !appendIfAsGood(row)) {
      widen(Shape.union(shape, scope.shapeOf(row, Shapes.Mode.SHARED)));
      if (!appendIfAsGood(row)) {
        keep(row);
      }
    }
  }

  /** Like {@link #appendIfFits}, unless the copy could be unequal to the row. */
  boolean appendIfAsGood(@Nullable Object row) {
    int size = table.size();
    likeness = likeness != null ? likeness : scope.likeness(shape);
    boolean isAsGood = appendIfFits(row) && likeness.holdsFor(table::column, size, size + 1);
    if (!isAsGood) {
      table.setSize(size);
    }
    return isAsGood;
  }

  /** Adds a copy of the row, if it has the present shape. */
  boolean appendIfFits(@Nullable Object row) {
    return codec.append(row, table);
  }

  void clear() {
    table.clear();
  }

  @Override
  public void close() {
    table.close();
  }

  private void appendOrKeep(@Nullable Object row) {
    if (!appendIfFits(row)) {
      keep(row);
    }
  }

  private void keep(@Nullable Object row) {
    widen(Shape.Special.OPAQUE);
    appendIfFits(row);
  }

  private void widen(Shape wider) {
    if (wider.equals(shape)) {
      return;
    }
    Iterator<?> rows = Iterators.of(scope, columns());
    Table narrow = table;
    shape = wider;
    hasIdentity = wider.hasIdentity();
    likeness = null;
    codec = scope.codec(wider);
    table = new Table(region, wider.lanes(), narrow.capacity());
    rows.forEachRemaining(this::appendOrKeep);
    narrow.close();
  }
}
