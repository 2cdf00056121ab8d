package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Codec;
import dev.chert.lowering.shape.Shape;
import dev.chert.memory.Raw;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Buckets;
import dev.chert.vector.column.Ints;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One input of a grouping or a join: its values, arranged by the ids of their keys. */
final class Grouped {
  private final TaskScope scope;
  private final RowTable values;
  private final Ints idOfRow;
  private @Nullable Buckets buckets;

  /** Reads all the pairs. Inputs that share {@code keys} get the same id for the same key. */
  Grouped(TaskScope scope, Keys keys, Operator pairs, Demand demand) {
    this.scope = scope;
    this.values = new RowTable(scope);
    this.idOfRow = new Ints(scope.region(), 0);
    Ints ids = new Ints(scope.region(), 0);
    for (Rows rows = pairs.next(demand); rows != null; rows = pairs.next(demand)) {
      Pairs.split(
          scope,
          rows,
          (keyColumns, valueColumns) -> {
            int size = keyColumns.batch().size();
            keys.assign(keyColumns, ids);
            idOfRow.reserve(values.size() + size);
            Raw.copy(ids.address(0), idOfRow.address(values.size()), 4L * size);
            values.append(valueColumns);
          },
          (key, value) -> {
            idOfRow.reserve(values.size() + 1);
            idOfRow.set(values.size(), keys.assign(key));
            values.append(value);
          });
    }
  }

  /** To be called once, when all inputs have been read. */
  void arrange(int groups) {
    buckets = new Buckets(scope.region(), idOfRow, values.size(), groups);
    idOfRow.free();
  }

  Shape shape() {
    return values.shape();
  }

  /** In the order of the input. */
  RowTable values() {
    return values;
  }

  Buckets groups() {
    return Objects.requireNonNull(buckets);
  }

  @Nullable Object[] objectsOf(int id) {
    Buckets groups = groups();
    Codec codec = scope.codec(shape());
    Batch batch = values.table().batch();
    @Nullable Object[] objects = new Object[groups.size(id)];
    for (int i = 0; i < objects.length; i++) {
      objects[i] = codec.read(batch, groups.rows().get(groups.start(id) + i));
    }
    return objects;
  }
}
