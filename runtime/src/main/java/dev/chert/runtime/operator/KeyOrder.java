package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Lane;
import dev.chert.vector.sort.RowSort;
import dev.chert.vector.sort.SortKey;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The order in which keys leave Spark's hash tables. It decides ties in a ranking and what a take
 * returns, and is worked out from hash codes alone.
 */
final class KeyOrder {
  /** With more keys in a partition Spark spills, and has no order to match. */
  static final int MOST_KEYS = 1 << 20;

  private KeyOrder() {}

  /** Whether the order has to be worked out for rows of this shape. */
  static boolean matters(Keys keys, Demand demand, Shape rows) {
    return keys.size() > 1 && keys.size() <= MOST_KEYS && demand.sees(Demand.Aspect.ORDER, rows);
  }

  /** Ids in Spark's order, for keys that reached it in the order of their ids. */
  static Ints ofArrivals(TaskScope scope, Keys keys) {
    Ints ids = Ints.counting(scope.region(), keys.size());
    sortBySlot(ids, keys.size(), hashCodes(scope, keys), keys.nullId());
    return ids;
  }

  /**
   * Ids in Spark's order after a map-side combine, where each map sends its keys by ascending hash
   * code. The keys with ids from {@code ends[m - 1]} to {@code ends[m]} came first from map m.
   */
  static Ints ofMerge(
      TaskScope scope, Aggregation merged, List<MapOutput> maps, int partition, int[] ends) {
    Keys keys = merged.keys();
    Ints hashes = hashCodes(scope, keys);
    Ints ids = new Ints(scope.region(), keys.size());
    for (int map = 0, start = 0; map < ends.length; start = ends[map++]) {
      int count = ends[map] - start;
      if (count == 0) {
        continue;
      }
      Column codes = Column.at(Lane.INT, hashes.address(start));
      Ints order = RowSort.sort(new SortKey(false), new Batch(count, codes), scope.region());
      if (hasTies(order, count, hashes, start)) {
        Ints ranks = new Ints(scope.region(), count);
        int[] ranksOfRows = maps.get(map).combinerRanks(scope, partition);
        for (int i = 0; i < count; i++) {
          ranks.set(i, ranksOfRows[merged.firstRow(start + i)]);
        }
        Batch both = new Batch(count, codes, Column.at(Lane.INT, ranks.address(0)));
        order = RowSort.sort(new SortKey(false, false), both, scope.region());
      }
      for (int i = 0; i < count; i++) {
        ids.set(start + i, start + order.get(i));
      }
      order.free();
    }
    sortBySlot(ids, keys.size(), hashes, keys.nullId());
    return ids;
  }

  /**
   * The ids below {@code count} that remain, in the order of the HashMap that Spark subtracts in.
   */
  static Ints ofHashMap(TaskScope scope, Keys keys, int count, Ints removals, int removed) {
    Map<@Nullable Object, Integer> map = new HashMap<>();
    Iterator<?> distinct = Iterators.of(scope, keys.distinct());
    @Nullable Object[] objects = new Object[count];
    for (int id = 0; id < count; id++) {
      objects[id] = distinct.next();
      map.put(objects[id], id);
    }
    // Removing a key from a bucket that has become a tree moves others.
    for (int i = 0; i < removed; i++) {
      map.remove(objects[removals.get(i)]);
    }
    Ints ids = new Ints(scope.region(), map.size());
    int position = 0;
    for (int id : map.values()) {
      ids.set(position++, id);
    }
    return ids;
  }

  /**
   * Rearranges ids from their order of insertion to that of their slots, in a table that starts
   * with 64, probes quadratically and doubles past a load of 0.7. The null key has no slot, and is
   * first.
   */
  static void sortBySlot(Ints ids, int count, Ints hashCodes, int nullId) {
    long[] slots = new long[64];
    for (int i = 0; i < count; i++) {
      int id = ids.get(i);
      if (id != nullId) {
        place(slots, (long) murmur3(hashCodes.get(id)) << 32 | (id + 1));
      }
      if (i + 1 > (int) (0.7 * slots.length)) {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (long slot : old) {
          if (slot != 0) {
            place(slots, slot);
          }
        }
      }
    }
    int position = 0;
    if (nullId >= 0) {
      ids.set(position++, nullId);
    }
    for (long slot : slots) {
      if (slot != 0) {
        ids.set(position++, (int) slot - 1);
      }
    }
  }

  private static void place(long[] slots, long slot) {
    int mask = slots.length - 1;
    int position = (int) (slot >>> 32) & mask;
    for (int step = 1; slots[position] != 0; step++) {
      position = (position + step) & mask;
    }
    slots[position] = slot;
  }

  /** MurmurHash3, 32 bits, of one int with seed 0. */
  private static int murmur3(int value) {
    int hash = Integer.rotateLeft(value * 0xCC9E2D51, 15) * 0x1B873593;
    hash = (Integer.rotateLeft(hash, 13) * 5 + 0xE6546B64) ^ Integer.BYTES;
    hash = (hash ^ hash >>> 16) * 0x85EBCA6B;
    hash = (hash ^ hash >>> 13) * 0xC2B2AE35;
    return hash ^ hash >>> 16;
  }

  private static boolean hasTies(Ints order, int count, Ints hashes, int start) {
    for (int i = 1; i < count; i++) {
      if (hashes.get(start + order.get(i)) == hashes.get(start + order.get(i - 1))) {
        return true;
      }
    }
    return false;
  }

  private static Ints hashCodes(TaskScope scope, Keys keys) {
    Ints hashes = new Ints(scope.region(), keys.size());
    KeyFunction.hashCodes(scope).apply(keys.distinct(), hashes);
    return hashes;
  }
}
