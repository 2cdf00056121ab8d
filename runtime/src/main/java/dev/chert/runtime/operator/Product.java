package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Every pair of a left and a right row. Spark computes the right rows again for each left one. So
 * does this, unless they are stored, few and unchanging: then it holds them, also as columns.
 */
final class Product {
  private static final int MOST_HELD_ROWS = 1 << 18;
  private static final int MOST_HELD_BYTES = 8 << 20;

  /** Each left row makes batches of its own, and shorter ones would not pay. */
  private static final int LEAST_COLUMN_ROWS = 64;

  private final TaskScope scope;
  private final Iterator<?> lefts;
  private final boolean leftIsStored;
  private Supplier<Iterator<?>> rights;
  private long pairs;

  /** A side is stored if reading it runs none of the user's functions. */
  Product(TaskScope scope, Iterator<?> lefts, boolean leftIsStored, Supplier<Iterator<?>> rights) {
    this.scope = scope;
    this.lefts = lefts;
    this.leftIsStored = leftIsStored;
    this.rights = rights;
  }

  Operator rows(boolean rightIsStored) {
    return Operators.concat(
        List.of(
            () -> objects(lefts, () -> !rightIsStored || pairs < scope.tuning().minRows()),
            () -> lefts.hasNext() ? holdRight() : demand -> null,
            () -> objects(lefts, () -> true)));
  }

  /** Returns as many of the pairs as can be columns. */
  private Operator holdRight() {
    List<@Nullable Object> values = new ArrayList<>();
    RowTable table = null;
    for (Iterator<?> each = rights.get(); each.hasNext(); ) {
      Object row = each.next();
      table = table == null ? tableLike(row) : table;
      if (!table.shape().isOffHeap()
          || !table.appendIfFits(row)
          || table.size() > MOST_HELD_ROWS
          || table.table().usedBytes() > MOST_HELD_BYTES) {
        table.close();
        return demand -> null;
      }
      values.add(row);
    }
    boolean canChange = table != null && table.shape().hasIdentity();
    if (!canChange) {
      rights = values::iterator;
    }
    return table == null
            || table.size() < LEAST_COLUMN_ROWS
            || (canChange ? !leftIsStored : !scope.equalTheirCopies(table.columns()))
        ? demand -> null
        : new InColumns(table.columns());
  }

  private RowTable tableLike(@Nullable Object row) {
    return new RowTable(scope, scope.region(), scope.shapeOf(row, Shapes.Mode.PRIVATE));
  }

  private Operator objects(Iterator<?> someLefts, BooleanSupplier goesOn) {
    RowModel model = scope.model();
    return Operators.of(
        new Iterator<Object>() {
          private @Nullable Object left;
          private Iterator<?> partners = Collections.emptyIterator();

          @Override
          public boolean hasNext() {
            while (!partners.hasNext()) {
              if (!goesOn.getAsBoolean() || !someLefts.hasNext()) {
                return false;
              }
              scope.checkCancelled();
              left = someLefts.next();
              partners = rights.get();
            }
            return true;
          }

          @Override
          public Object next() {
            if (!hasNext()) {
              throw new NoSuchElementException();
            }
            pairs++;
            return model.pair(left, partners.next());
          }
        });
  }

  /** It ends with the first left row whose pairs have to be objects. */
  private final class InColumns implements Operator {
    private final Rows.Columns right;
    private final Ints zeros = Ints.zeros(scope.region(), scope.batchRows());
    private @Nullable RowTable left;
    private @Nullable Table repeated;
    private Operator current = demand -> null;
    private boolean ended;

    InColumns(Rows.Columns right) {
      this.right = right;
    }

    @Override
    public @Nullable Rows next(Demand demand) {
      Rows rows = current.next(demand);
      if (rows == null && !ended && lefts.hasNext()) {
        current = pairsOf(lefts.next(), demand);
        rows = current.next(demand);
      }
      return rows;
    }

    private Operator pairsOf(@Nullable Object row, Demand demand) {
      scope.meet(right.batch().size());
      if (left == null || repeated == null) {
        left = tableLike(row);
        repeated = new Table(scope.region(), left.shape().lanes(), 0);
        ended = !canBeColumns(Pairs.shape(scope, left.shape(), right.shape()), demand);
      }
      left.clear();
      ended = ended || !left.appendIfAsGood(row);
      if (ended) {
        return objects(Iterators.single(row), () -> true);
      }
      repeated.clear();
      repeated.gather(
          left.table().batch(), zeros, 0, Math.min(right.batch().size(), scope.batchRows()));
      Shape shape = left.shape();
      Batch copies = repeated.batch();
      Operator partners = new Reordered(scope, right, null);
      return later ->
          partners.next(later) instanceof Rows.Columns some
              ? Pairs.of(scope, new Rows.Columns(shape, copies.slice(0, some.batch().size())), some)
              : null;
    }

    private boolean canBeColumns(Shape pair, Demand demand) {
      return pair.isOffHeap()
          && !demand.sees(Demand.Aspect.TIMING, pair)
          && !(pair.hasIdentity()
              && (demand.sees(Demand.Aspect.IDENTITY, pair)
                  || demand.sees(Demand.Aspect.ORIGINALS, pair)));
    }
  }
}
