package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Buckets;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Lane;
import dev.chert.vector.column.Table;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** For each key, puts out every left value with every right value. */
final class Join implements Operator {
  private final TaskScope scope;
  private final JoinType type;
  private final Keys keys;
  private final Side left;
  private final Side right;
  private final Shape shape;
  private final boolean isColumnar;
  private final Ints order;
  private final Ints keyIds;
  private final Table keyColumns;

  /** The next pair: the key's place in {@link #order}, and the values' places in its groups. */
  private int position;

  private int leftIndex;
  private int rightIndex;

  Join(TaskScope scope, Operator leftPairs, Operator rightPairs, JoinType type, Demand demand) {
    this.scope = scope;
    this.type = type;
    keys = new Keys(scope, ObjectKeys.Equality.EQUALS);
    Grouped leftInput = new Grouped(scope, keys, leftPairs, Demand.OBJECTS_IN_ORDER);
    // The order of the right rows shows only in the order of the result.
    Demand ofRight =
        (aspect, pairs) ->
            aspect == Demand.Aspect.ORDER && Pairs.isPair(scope, pairs)
                ? demand.sees(aspect, shapeOf(leftInput.shape(), pairs.parts().get(1)))
                : aspect != Demand.Aspect.TIMING;
    Grouped rightInput = new Grouped(scope, keys, rightPairs, ofRight);
    left = new Side(leftInput, type.keepsRight());
    right = new Side(rightInput, type.keepsLeft());
    shape = shapeOf(leftInput.shape(), rightInput.shape());
    // A value that meets several partners is one object in all those rows.
    isColumnar =
        left.canBeColumns()
            && right.canBeColumns()
            && !(shape.hasIdentity() && demand.sees(Demand.Aspect.IDENTITY, shape));
    order =
        KeyOrder.matters(keys, demand, isColumnar ? shape : Shape.Special.OPAQUE)
            ? KeyOrder.ofArrivals(scope, keys)
            : Ints.counting(scope.region(), keys.size());
    keyIds = new Ints(scope.region(), scope.batchRows());
    keyColumns = new Table(scope.region(), keys.distinct().shape().lanes(), 0);
  }

  private Shape shapeOf(Shape leftValue, Shape rightValue) {
    Shape both =
        Pairs.shape(
            scope,
            sideShape(leftValue, type.keepsRight()),
            sideShape(rightValue, type.keepsLeft()));
    return Pairs.shape(scope, keys.distinct().shape(), both);
  }

  private Shape sideShape(Shape value, boolean isOptional) {
    Shape orNull = value == Shape.Special.NOTHING ? Shape.Special.NULL : new Shape.OrNull(value);
    return isOptional ? scope.shapes().struct(scope.model().optionalClass(), orNull) : value;
  }

  @Override
  public @Nullable Rows next(Demand demand) {
    scope.checkCancelled();
    if (!isColumnar) {
      return position == keys.size() ? null : new Rows.Boxed(objectsOf(order.get(position++)));
    }
    int size = findPairs();
    if (size == 0) {
      return null;
    }
    keyColumns.clear();
    keyColumns.gather(keys.distinct().batch(), keyIds, 0, size);
    return new Rows.Columns(
        shape, keyColumns.batch().beside(left.gather(size)).beside(right.gather(size)));
  }

  private int findPairs() {
    int size = 0;
    int limit = scope.batchRows();
    for (int groups = keys.size(); position < groups; position++, leftIndex = 0) {
      int id = order.get(position);
      int leftCount = left.count(id);
      int rightCount = right.count(id);
      for (; leftIndex < leftCount && rightCount > 0; leftIndex++, rightIndex = 0) {
        int leftRow = left.row(id, leftIndex);
        for (; rightIndex < rightCount; rightIndex++, size++) {
          if (size == limit) {
            return size;
          }
          keyIds.set(size, id);
          left.rows.set(size, leftRow);
          right.rows.set(size, right.row(id, rightIndex));
        }
      }
    }
    return size;
  }

  private Iterator<?> objectsOf(int id) {
    if (left.count(id) == 0 || right.count(id) == 0) {
      return Collections.emptyIterator();
    }
    RowModel model = scope.model();
    Rows.Columns distinct = keys.distinct();
    Object key = scope.codec(distinct.shape()).read(distinct.batch(), id);
    @Nullable Object[] lefts = left.input.objectsOf(id);
    @Nullable Object[] rights = right.input.objectsOf(id);
    int width = right.count(id);
    long pairs = (long) left.count(id) * width;
    return new Iterator<Object>() {
      private long next;

      @Override
      public boolean hasNext() {
        return next < pairs;
      }

      @Override
      public Object next() {
        Object first = left.objectAt(lefts, (int) (next / width));
        return model.pair(key, model.pair(first, right.objectAt(rights, (int) (next++ % width))));
      }
    };
  }

  /** An optional side has one blank row for the keys that it lacks. */
  private final class Side {
    private final Grouped input;
    private final Buckets groups;
    private final boolean isOptional;
    private final int blankRow;
    private final Ints rows;
    private final Ints presence;
    private final Table gathered;

    Side(Grouped input, boolean isOptional) {
      this.input = input;
      this.isOptional = isOptional;
      input.arrange(keys.size());
      groups = input.groups();
      Table values = input.values().table();
      blankRow = values.size();
      values.reserve(1);
      for (int column = 0; column < input.shape().lanes().size(); column++) {
        values.column(column).clear(blankRow);
      }
      rows = new Ints(scope.region(), scope.batchRows());
      presence = new Ints(scope.region(), scope.batchRows());
      gathered = new Table(scope.region(), input.shape().lanes(), 0);
    }

    /** An Optional of null is an error, which the objects raise. */
    boolean canBeColumns() {
      Shape value = input.shape();
      boolean mayBeNull =
          value instanceof Shape.OrNull
              || value == Shape.Special.NULL
              || value == Shape.Special.OPAQUE;
      return !(isOptional && mayBeNull);
    }

    int count(int id) {
      int count = groups.size(id);
      return isOptional && count == 0 ? 1 : count;
    }

    int row(int id, int index) {
      return groups.size(id) == 0 ? blankRow : groups.rows().get(groups.start(id) + index);
    }

    Batch gather(int size) {
      gathered.clear();
      gathered.gather(input.values().table().batch(), rows, 0, size);
      if (!isOptional || input.shape() == Shape.Special.NOTHING) {
        return gathered.batch();
      }
      for (int i = 0; i < size; i++) {
        presence.set(i, rows.get(i) == blankRow ? 0 : 1);
      }
      return new Batch(size, Column.at(Lane.INT, presence.address(0))).beside(gathered.batch());
    }

    @Nullable Object objectAt(@Nullable Object[] group, int index) {
      if (!isOptional) {
        return group[index];
      }
      return group.length == 0 ? scope.model().absent() : scope.model().present(group[index]);
    }
  }
}
