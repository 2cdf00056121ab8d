package dev.chert.runtime.operator;

import dev.chert.lowering.Unchecked;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns objects back into columns where that cannot be seen and is wanted. It reads ahead, so its
 * consumer must be one that drains, and runs none of the user's code for the shapes that it wants.
 */
final class RowEncoder {
  /** Rows that do not fit are passed on one by one, until they are more than this share. */
  private static final int ROWS_PER_MISFIT = 128;

  private static final int FREE_MISFITS = 8;

  private final TaskScope scope;
  private final Predicate<Shape> wanted;
  private final ByShape<RowTable> tables;
  private Iterator<?> input = Collections.emptyIterator();
  private @Nullable RowTable table;
  private boolean holdsMisfit;
  private @Nullable Object misfit;
  private long rows;
  private long misfits;

  /** What reading ahead threw. It waits until the rows before it have been handed on. */
  private @Nullable Throwable failure;

  RowEncoder(TaskScope scope, Predicate<Shape> wanted) {
    this.scope = scope;
    this.wanted = wanted;
    this.tables = new ByShape<>(shape -> new RowTable(scope, scope.region(), shape));
  }

  /** Returns the rows as an operator, to be read to its end before this is called again. */
  Operator encode(Iterator<?> objects) {
    input = objects;
    return demand -> next();
  }

  /** All of an operator's rows, to a consumer that takes either form. */
  void drain(Operator source, Demand demand, Runnable onObjects, Consumer<Rows> consumer) {
    for (Rows next = source.next(demand); next != null; next = source.next(demand)) {
      if (next instanceof Rows.Boxed boxed) {
        onObjects.run();
        input = boxed.iterator();
        for (Rows encoded = next(); encoded != null; encoded = next()) {
          consumer.accept(encoded);
        }
      } else {
        consumer.accept(next);
      }
    }
  }

  private @Nullable Rows next() {
    if (failure != null) {
      Throwable thrown = failure;
      failure = null;
      throw Unchecked.rethrow(thrown);
    }
    boolean givesUp = !scope.tuning().lowers() || misfits > FREE_MISFITS + rows / ROWS_PER_MISFIT;
    if (!holdsMisfit) {
      if (!input.hasNext()) {
        return null;
      }
      if (givesUp) {
        Iterator<?> rest = input;
        input = Collections.emptyIterator();
        return new Rows.Boxed(rest);
      }
      if (!scope.worthLowering()) {
        Iterator<?> few = Iterators.limited(input, scope.batchRows());
        return new Rows.Boxed(Iterators.counted(few, () -> scope.meet(1)));
      }
    }
    scope.checkCancelled();
    Object first = holdsMisfit ? misfit : input.next();
    holdsMisfit = false;
    RowTable batch = givesUp ? null : tableStartedWith(first);
    if (batch == null) {
      return new Rows.Boxed(Iterators.single(first));
    }
    try {
      while (batch.size() < scope.batchRows() && !holdsMisfit && input.hasNext()) {
        misfit = input.next();
        holdsMisfit = !batch.appendIfAsGood(misfit);
      }
    } catch (Throwable e) {
      failure = e;
    }
    rows += batch.size();
    return batch.columns();
  }

  private @Nullable RowTable tableStartedWith(@Nullable Object row) {
    if (table != null) {
      table.clear();
      if (table.appendIfAsGood(row)) {
        return table;
      }
    }
    misfits++;
    Shape shape = scope.shapeOf(row, Shapes.Mode.SHARED);
    // In a shape that allows for them, later nulls are no misfits.
    Shape wider = table == null ? shape : Shape.union(table.shape(), shape);
    shape = wider.isOffHeap() ? wider : shape;
    if (!shape.isOffHeap() || !wanted.test(shape)) {
      return null;
    }
    table = tables.get(shape);
    table.clear();
    return table.appendIfAsGood(row) ? table : null;
  }
}
