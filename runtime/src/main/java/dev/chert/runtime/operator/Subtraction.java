package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Buckets;
import dev.chert.vector.column.Ints;
import java.util.BitSet;

/** The left pairs whose key no right pair has. */
final class Subtraction {
  private final TaskScope scope;
  private final Keys keys;
  private final Grouped left;
  private final int leftKeys;
  private final BitSet isRemoved = new BitSet();

  /** The ids of the left keys that were removed, in that order. */
  private final Ints removals;

  private int removed;

  Subtraction(TaskScope scope, Operator leftPairs, Operator rightPairs) {
    this.scope = scope;
    keys = new Keys(scope, ObjectKeys.Equality.EQUALS);
    left = new Grouped(scope, keys, leftPairs, Demand.OBJECTS_IN_ORDER);
    leftKeys = keys.size();
    left.arrange(leftKeys);
    removals = new Ints(scope.region(), leftKeys);
    Ints ids = new Ints(scope.region(), 0);
    for (Rows rows; (rows = rightPairs.next(Demand.OBJECTS_IN_ORDER)) != null; ) {
      Pairs.split(
          scope,
          rows,
          (keyColumns, values) -> {
            keys.assign(keyColumns, ids);
            for (int row = 0; row < values.batch().size(); row++) {
              remove(ids.get(row));
            }
          },
          (key, value) -> remove(keys.assign(key)));
    }
  }

  Operator result(Demand demand) {
    Rows.Columns distinct = keys.distinct();
    Shape shape = Pairs.shape(scope, distinct.shape(), left.shape());
    Ints order =
        leftKeys <= KeyOrder.MOST_KEYS && demand.sees(Demand.Aspect.ORDER, shape)
            ? KeyOrder.ofHashMap(scope, keys, leftKeys, removals, removed)
            : remaining();
    Ints keyIds = new Ints(scope.region(), left.values().size());
    Ints valueRows = new Ints(scope.region(), left.values().size());
    Buckets groups = left.groups();
    int count = 0;
    for (int position = 0; position < leftKeys - removed; position++) {
      int id = order.get(position);
      for (int i = 0; i < groups.size(id); i++, count++) {
        keyIds.set(count, id);
        valueRows.set(count, groups.rows().get(groups.start(id) + i));
      }
    }
    Operator keptKeys = new Reordered(scope, distinct, keyIds, count);
    Operator keptValues = new Reordered(scope, left.values().columns(), valueRows, count);
    return next ->
        keptKeys.next(next) instanceof Rows.Columns keyBatch
                && keptValues.next(next) instanceof Rows.Columns valueBatch
            ? Pairs.of(scope, keyBatch, valueBatch)
            : null;
  }

  private void remove(int id) {
    if (id < leftKeys && !isRemoved.get(id)) {
      isRemoved.set(id);
      removals.set(removed++, id);
    }
  }

  private Ints remaining() {
    Ints ids = new Ints(scope.region(), leftKeys);
    for (int id = isRemoved.nextClearBit(0), i = 0;
        id < leftKeys;
        id = isRemoved.nextClearBit(id + 1)) {
      ids.set(i++, id);
    }
    return ids;
  }
}
