package dev.chert.runtime.operator;

import dev.chert.memory.Region;
import dev.chert.vector.column.Ints;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One map task's side of a shuffle. It may be closed while tasks still read it. */
public final class MapOutput implements AutoCloseable {
  private final Segments segments;
  private final int partitions;

  /** After a combine, the partition of each key in the order that the keys first came. */
  private final @Nullable Ints arrivals;

  private int @Nullable [][] combinerRanks;

  MapOutput(Segments segments, int partitions, @Nullable Ints arrivals) {
    this.segments = segments;
    this.partitions = partitions;
    this.arrivals = arrivals;
  }

  public long rows() {
    return segments.rows();
  }

  public long rows(int partition) {
    return segments.rows(partition);
  }

  public long bytes() {
    return segments.bytes();
  }

  Operator read(TaskScope scope, int partition) {
    return segments.read(scope, Objects.checkIndex(partition, partitions));
  }

  /**
   * For each row of a partition, its place in Spark's map-side table. Only keys with equal hash
   * codes are sent in that order, so it is worked out when such keys turn up.
   */
  synchronized int[] combinerRanks(TaskScope scope, int partition) {
    if (combinerRanks == null) {
      combinerRanks = rank(scope, Objects.requireNonNull(arrivals));
    }
    return combinerRanks[partition];
  }

  private int[][] rank(TaskScope scope, Ints partitionOfKey) {
    int[][] ranks = new int[partitions][];
    Arrays.setAll(ranks, partition -> looseHashes(scope, partition));
    int count = (int) rows();
    try (Region region = scope.region().nested()) {
      Ints hashes = new Ints(region, count);
      Ints rowInPartition = new Ints(region, count);
      int[] seen = new int[partitions];
      for (int key = 0; key < count; key++) {
        int partition = partitionOfKey.get(key);
        rowInPartition.set(key, seen[partition]);
        hashes.set(key, scope.model().combinerHash(partition, ranks[partition][seen[partition]++]));
      }
      Ints keys = Ints.counting(region, count);
      KeyOrder.sortBySlot(keys, count, hashes, -1);
      for (int rank = 0; rank < count; rank++) {
        int key = keys.get(rank);
        ranks[partitionOfKey.get(key)][rowInPartition.get(key)] = rank;
      }
    }
    return ranks;
  }

  private int[] looseHashes(TaskScope scope, int partition) {
    KeyFunction looseHash = scope.looseHash();
    IntStream.Builder hashes = IntStream.builder();
    Ints ofBatch = new Ints(scope.region(), scope.batchRows());
    Operator pairs = read(scope, partition);
    for (Rows rows; (rows = pairs.next(Demand.VALUES_IN_ORDER)) != null; ) {
      Pairs.split(
          scope,
          rows,
          (keys, values) -> {
            looseHash.apply(keys, ofBatch);
            for (int row = 0; row < keys.batch().size(); row++) {
              hashes.add(ofBatch.get(row));
            }
          },
          (key, value) -> hashes.add(looseHash.apply(key)));
    }
    ofBatch.free();
    return hashes.build().toArray();
  }

  @Override
  public void close() {
    segments.close();
  }
}
