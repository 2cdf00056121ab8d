package dev.chert.vector.column;

import dev.chert.memory.Region;

/**
 * A stable counting sort of row numbers by bucket: by partition for a shuffle, by id for groups.
 */
public final class Buckets implements AutoCloseable {
  private final Ints rows;
  private final Ints starts;

  /** Each of the first {@code size} values of {@code bucketOfRow} is below {@code buckets}. */
  public Buckets(Region region, Ints bucketOfRow, int size, int buckets) {
    rows = new Ints(region, size);
    // Counted two places up: placing the rows then moves each start down to its own index.
    starts = Ints.zeros(region, buckets + 2);
    count(bucketOfRow, size);
    for (int bucket = 2; bucket < buckets + 2; bucket++) {
      starts.set(bucket, starts.get(bucket) + starts.get(bucket - 1));
    }
    place(bucketOfRow, size);
  }

  /** Row numbers by bucket, and within a bucket ascending. */
  public Ints rows() {
    return rows;
  }

  /** Where a bucket begins in {@link #rows}. The bucket after the last begins at the end. */
  public int start(int bucket) {
    return starts.get(bucket);
  }

  public int size(int bucket) {
    return starts.get(bucket + 1) - starts.get(bucket);
  }

  @Override
  public void close() {
    rows.free();
    starts.free();
  }

  private void count(Ints bucketOfRow, int size) {
    for (int row = 0; row < size; row++) {
      int counter = bucketOfRow.get(row) + 2;
      starts.set(counter, starts.get(counter) + 1);
    }
  }

  private void place(Ints bucketOfRow, int size) {
    for (int row = 0; row < size; row++) {
      int cursor = bucketOfRow.get(row) + 1;
      int position = starts.get(cursor);
      starts.set(cursor, position + 1);
      rows.set(position, row);
    }
  }
}
