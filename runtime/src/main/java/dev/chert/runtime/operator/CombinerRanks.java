package dev.chert.runtime.operator;

import dev.chert.vector.column.Ints;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;

/**
 * Spark sends a map's keys by hash code, and those with equal codes in the order of its map-side
 * table. This replays that table, and keeps the places of just those keys.
 */
final class CombinerRanks {
  /** By partition and row within it. */
  private final Map<Long, Integer> ranks = new HashMap<>();

  CombinerRanks(TaskScope scope, MapOutput output, int partitions, Segments arrivals) {
    if (output.rows() > KeyOrder.MOST_KEYS) {
      return;
    }
    int count = (int) output.rows();
    Ints looseHashes = new Ints(scope.region(), count);
    Ints hashCodes = new Ints(scope.region(), count);
    int[] starts = new int[partitions + 1];
    KeyFunction looseHash = new KeyFunction(scope, scope.model().looseHash());
    KeyFunction hashCode = KeyFunction.hashCodes(scope);
    int[] filled = {0};
    for (int partition = 0; partition < partitions; starts[++partition] = filled[0]) {
      Operator pairs = output.read(scope, partition);
      for (Rows rows; (rows = pairs.next(Demand.VALUES_IN_ORDER)) != null; ) {
        Pairs.split(
            scope,
            rows,
            (keys, values) -> {
              looseHash.apply(keys, looseHashes, filled[0]);
              hashCode.apply(keys, hashCodes, filled[0]);
              filled[0] += keys.batch().size();
            },
            (key, value) -> {
              looseHashes.set(filled[0], looseHash.apply(key));
              hashCodes.set(filled[0]++, hashCode.apply(key));
            });
      }
    }
    keepTied(scope, replayTable(scope, arrivals, starts, looseHashes), hashCodes, starts);
  }

  /** 0 for all keys of a map that was too large for Spark to keep in one table. */
  int of(int partition, long row) {
    return ranks.getOrDefault((long) partition << 32 | row, 0);
  }

  /** The keys, numbered partition by partition, in the order of their slots. */
  private static Ints replayTable(TaskScope scope, Segments arrivals, int[] starts, Ints hashes) {
    int count = starts[starts.length - 1];
    Ints keys = new Ints(scope.region(), count);
    int[] next = starts.clone();
    Iterator<?> partitionOfKey =
        Iterators.of(scope, arrivals.read(scope, 0), Demand.VALUES_IN_ORDER);
    for (int i = 0; i < count; i++) {
      int partition = (Integer) Objects.requireNonNull(partitionOfKey.next());
      int key = next[partition]++;
      keys.set(i, key);
      hashes.set(key, scope.model().combinerHash(partition, hashes.get(key)));
    }
    KeyOrder.sortBySlot(keys, count, hashes, -1);
    return keys;
  }

  private void keepTied(TaskScope scope, Ints bySlot, Ints hashCodes, int[] starts) {
    int count = starts[starts.length - 1];
    Ints rankOfKey = new Ints(scope.region(), count);
    for (int rank = 0; rank < count; rank++) {
      rankOfKey.set(bySlot.get(rank), rank);
    }
    for (int partition = 0; partition < starts.length - 1; partition++) {
      int start = starts[partition];
      int size = starts[partition + 1] - start;
      Ints sorted = KeyOrder.sortByHashCode(scope, hashCodes, start, size);
      for (int i = 1; i < size; i++) {
        if (hashCodes.get(start + sorted.get(i)) == hashCodes.get(start + sorted.get(i - 1))) {
          for (int row : new int[] {sorted.get(i - 1), sorted.get(i)}) {
            ranks.put((long) partition << 32 | row, rankOfKey.get(start + row));
          }
        }
      }
      sorted.free();
    }
  }
}
