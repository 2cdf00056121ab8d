package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Likeness;
import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Buckets;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Lane;
import dev.chert.vector.column.Table;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** For each key, puts out every left value with every right value. */
final class Join extends Grouped {
  private static final int LONG_VALUE_BYTES = 256;

  private final JoinType type;
  private final Side left;
  private final Side right;

  Join(TaskScope scope, JoinType type) {
    super(scope, 2);
    this.type = type;
    left = new Side(inputs.get(0), type.keepsRight());
    right = new Side(inputs.get(1), type.keepsLeft());
  }

  /** The order of the right rows shows only in the order of the result. */
  @Override
  public Demand demandOf(int input, Keys keys, Demand consumer) {
    return (aspect, pairs) ->
        aspect == Demand.Aspect.ORDER && input == 1 && Pairs.isPair(scope, pairs)
            ? consumer.sees(
                aspect,
                outputShape(
                    keys.distinct().shape(),
                    List.of(left.input.shape(), Pairs.valueShape(pairs)),
                    consumer))
            : Demand.OBJECTS_IN_ORDER.sees(aspect, pairs);
  }

  @Override
  public long rowsOf(int id) {
    return (long) left.count(id) * right.count(id);
  }

  @Override
  Operator outputInOrder(Shape shape, Ints order) {
    if (shape != Shape.Special.OPAQUE) {
      return new ColumnOutput(shape, order);
    }
    Iterator<Integer> ids = matched(IntStream.range(0, keys().size()).map(order::get)).iterator();
    return demand -> {
      scope.checkCancelled();
      return ids.hasNext() ? objectsOf(ids.next()) : null;
    };
  }

  /** If so, building each value once for its key beats building it for each row. */
  private boolean repeatsLongValues() {
    return inputs.stream()
        .map(input -> input.values.table())
        .anyMatch(
            values ->
                values.bytes().used() > (long) LONG_VALUE_BYTES * values.size()
                    && IntStream.range(0, keys().size()).mapToLong(this::rowsOf).sum()
                        > 2L * values.size());
  }

  @Override
  Shape outputShape(Shape key, List<Shape> values, Demand consumer) {
    Shape leftValue = values.get(0);
    Shape rightValue = values.get(1);
    if (!left.canBeColumns(leftValue) || !right.canBeColumns(rightValue)) {
      return Shape.Special.OPAQUE;
    }
    Shape rows =
        Pairs.shape(
            scope, key, Pairs.shape(scope, left.shapeOf(leftValue), right.shapeOf(rightValue)));
    // A value that meets several partners is one object in all those rows.
    boolean showsSharing = rows.hasIdentity() && consumer.sees(Demand.Aspect.IDENTITY, rows);
    boolean gainsBySharing =
        isFinished() && repeatsLongValues() && consumer.sees(Demand.Aspect.TIMING, rows);
    return showsSharing || gainsBySharing ? Shape.Special.OPAQUE : rows;
  }

  /** After {@link #finish}. Whether some rows will hold objects, which they may share. */
  boolean putsOutObjects() {
    return !finishedShape().isOffHeap() || !unlikeKeys().isEmpty();
  }

  private BitSet unlikeKeys() {
    BitSet ids = new BitSet();
    left.findUnlike(right, ids);
    right.findUnlike(left, ids);
    return ids;
  }

  private Rows objectsOf(int id) {
    scope.noteRepeatedObjects();
    return new Rows.Boxed(partnersOf(id).rows(scope.model()));
  }

  /** The ids of the keys that have rows. */
  IntStream matched(IntStream ids) {
    return ids.filter(id -> rowsOf(id) > 0);
  }

  Partners partnersOf(int id) {
    return new Partners(type, keyOf(id), left.input.objectsOf(id), right.input.objectsOf(id));
  }

  /** An optional side has one blank row for the keys that it lacks. */
  private final class Side {
    private final Input input;
    private final boolean isOptional;

    Side(Input input, boolean isOptional) {
      this.input = input;
      this.isOptional = isOptional;
    }

    /** An Optional of null is an error, which the objects raise. */
    boolean canBeColumns(Shape value) {
      boolean mayBeNull =
          value instanceof Shape.OrNull
              || value == Shape.Special.NULL
              || value == Shape.Special.OPAQUE;
      return !(isOptional && mayBeNull);
    }

    Shape shapeOf(Shape value) {
      Shape orNull = value == Shape.Special.NOTHING ? Shape.Special.NULL : new Shape.OrNull(value);
      return isOptional ? scope.shapes().struct(scope.model().optionalClass(), orNull) : value;
    }

    /** Adds the keys that repeat a value which lacks {@link Likeness}. */
    void findUnlike(Side other, BitSet ids) {
      Rows.Columns values = input.values.columns();
      if (scope.equalTheirCopies(values)) {
        return;
      }
      Likeness likeness = scope.likeness(values.shape());
      for (int row = 0; row < values.batch().size(); row++) {
        int id = input.idOfRow.get(row);
        if (other.count(id) > 1 && !likeness.holdsFor(values.batch()::column, row, row + 1)) {
          ids.set(id);
        }
      }
    }

    int count(int id) {
      int count = input.groups().size(id);
      return isOptional && count == 0 ? 1 : count;
    }
  }

  /** The values of one side that the next batch takes. */
  private final class Picked {
    private final Side side;
    private final Buckets groups;
    private final int blankRow;
    private final Ints rows = new Ints(scope.region(), scope.batchRows());
    private final Ints presence = new Ints(scope.region(), scope.batchRows());
    private final Table gathered;

    Picked(Side side) {
      this.side = side;
      groups = side.input.groups();
      Table values = side.input.values.table();
      List<Lane> lanes = side.input.shape().lanes();
      blankRow = values.size();
      if (side.isOptional) {
        values.reserve(1);
        IntStream.range(0, lanes.size()).forEach(column -> values.column(column).clear(blankRow));
      }
      gathered = new Table(scope.region(), lanes, 0);
    }

    int row(int id, int index) {
      return groups.size(id) == 0 ? blankRow : groups.rows().get(groups.start(id) + index);
    }

    Batch gather(int size) {
      gathered.clear();
      gathered.gather(side.input.values.table().batch(), rows, 0, size);
      if (!side.isOptional || side.input.shape() == Shape.Special.NOTHING) {
        return gathered.batch();
      }
      for (int i = 0; i < size; i++) {
        presence.set(i, rows.get(i) == blankRow ? 0 : 1);
      }
      return new Batch(size, Column.at(Lane.INT, presence.address(0))).beside(gathered.batch());
    }
  }

  private final class ColumnOutput implements Operator {
    private final Shape shape;
    private final Ints order;
    private final BitSet asObjects = unlikeKeys();
    private final Picked lefts = new Picked(left);
    private final Picked rights = new Picked(right);
    private final Ints keyIds = new Ints(scope.region(), scope.batchRows());
    private final Table keyColumns =
        new Table(scope.region(), keys().distinct().shape().lanes(), 0);

    /** The next pair: the key's place in the order, and the values' places in its groups. */
    private int position;

    private int leftIndex;
    private int rightIndex;

    ColumnOutput(Shape shape, Ints order) {
      this.shape = shape;
      this.order = order;
    }

    @Override
    public @Nullable Rows next(Demand demand) {
      scope.checkCancelled();
      int size = findPairs();
      if (size == 0) {
        return position < keys().size() ? objectsOf(order.get(position++)) : null;
      }
      keyColumns.clear();
      keyColumns.gather(keys().distinct().batch(), keyIds, 0, size);
      return new Rows.Columns(
          shape, keyColumns.batch().beside(lefts.gather(size)).beside(rights.gather(size)));
    }

    private int findPairs() {
      int size = 0;
      int limit = scope.batchRows();
      for (int groups = keys().size(); position < groups; position++, leftIndex = 0) {
        int id = order.get(position);
        if (asObjects.get(id)) {
          return size;
        }
        int leftCount = left.count(id);
        int rightCount = right.count(id);
        for (; leftIndex < leftCount && rightCount > 0; leftIndex++, rightIndex = 0) {
          int leftRow = lefts.row(id, leftIndex);
          for (; rightIndex < rightCount; rightIndex++, size++) {
            if (size == limit) {
              return size;
            }
            keyIds.set(size, id);
            lefts.rows.set(size, leftRow);
            rights.rows.set(size, rights.row(id, rightIndex));
          }
        }
      }
      return size;
    }
  }
}
