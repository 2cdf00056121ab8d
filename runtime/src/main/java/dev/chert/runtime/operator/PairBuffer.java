package dev.chert.runtime.operator;

import org.jspecify.annotations.Nullable;

/** Keys and values in memory of their own. */
final class PairBuffer implements AutoCloseable {
  final TaskScope scope;
  final RowTable keys;
  final RowTable values;

  PairBuffer(TaskScope parent) {
    scope = parent.nested();
    keys = new RowTable(scope);
    values = new RowTable(scope);
  }

  int size() {
    return keys.size();
  }

  void add(Rows.Columns keyColumns, Rows.Columns valueColumns) {
    keys.append(keyColumns);
    values.append(valueColumns);
  }

  void add(@Nullable Object key, @Nullable Object value) {
    keys.append(key);
    values.append(value);
  }

  Rows.Columns pairs() {
    return Pairs.of(scope, keys.columns(), values.columns());
  }

  /** The pairs in order. The buffer is closed when they have been read. */
  Operator sorted(SortKeys sortKeys) {
    return Operators.closing(
        new Reordered(scope, pairs(), sortKeys.sort(keys.columns(), scope.region())), this::close);
  }

  @Override
  public void close() {
    scope.close();
  }
}
