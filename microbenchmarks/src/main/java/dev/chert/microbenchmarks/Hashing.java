package dev.chert.microbenchmarks;

import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Ints;
import dev.chert.vector.hash.KeyTable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Gives every row the id of its key, in a new table: growing is part of the time. */
@OperationsPerInvocation(Kernels.ROWS)
public class Hashing extends Kernels {
  private final Batch fewLongs = longs(ROWS, () -> random.nextInt(1_000));
  private final Batch distinctLongs = longs(ROWS, random::nextLong);
  private final Batch zipfWords =
      texts(ROWS, () -> "w" + (int) Math.pow(200_000, random.nextDouble()));
  private final Ints ids = new Ints(region, BATCH);

  @Benchmark
  public int fewLongs() {
    return assign(fewLongs);
  }

  @Benchmark
  public int distinctLongs() {
    return assign(distinctLongs);
  }

  @Benchmark
  public int zipfWords() {
    return assign(zipfWords);
  }

  private int assign(Batch keys) {
    try (KeyTable table = new KeyTable(region, keys.lanes(), false)) {
      for (int from = 0; from < ROWS; from += BATCH) {
        table.assign(keys.slice(from, BATCH), ids);
      }
      return table.size();
    }
  }
}
