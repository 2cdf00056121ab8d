package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Buckets;
import dev.chert.vector.column.Ints;
import java.util.BitSet;

/** The left pairs whose key no right pair has. */
final class Subtraction {
  private Subtraction() {}

  static Operator of(TaskScope scope, Operator leftPairs, Operator rightPairs, Demand demand) {
    Keys keys = new Keys(scope, ObjectKeys.Equality.EQUALS);
    Grouped left = new Grouped(scope, keys, leftPairs, Demand.OBJECTS_IN_ORDER);
    int leftKeys = keys.size();
    BitSet removed = new BitSet();
    Ints ids = new Ints(scope.region(), 0);
    Demand ofRight = (aspect, shape) -> aspect == Demand.Aspect.IDENTITY;
    for (Rows rows = rightPairs.next(ofRight); rows != null; rows = rightPairs.next(ofRight)) {
      Pairs.split(
          scope,
          rows,
          (keyColumns, values) -> {
            keys.assign(keyColumns, ids);
            for (int row = 0; row < values.batch().size(); row++) {
              removed.set(ids.get(row));
            }
          },
          (key, value) -> removed.set(keys.assign(key)));
    }
    left.arrange(leftKeys);

    Rows.Columns distinct = keys.distinct();
    Shape shape = Pairs.shape(scope, distinct.shape(), left.shape());
    Ints order =
        leftKeys <= KeyOrder.MOST_KEYS && demand.sees(Demand.Aspect.ORDER, shape)
            ? KeyOrder.ofHashMap(scope, keys, leftKeys)
            : Ints.counting(scope.region(), leftKeys);
    Ints keyIds = new Ints(scope.region(), left.values().size());
    Ints valueRows = new Ints(scope.region(), left.values().size());
    Buckets groups = left.groups();
    int count = 0;
    for (int position = 0; position < leftKeys; position++) {
      int id = order.get(position);
      for (int i = 0, size = removed.get(id) ? 0 : groups.size(id); i < size; i++, count++) {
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
}
