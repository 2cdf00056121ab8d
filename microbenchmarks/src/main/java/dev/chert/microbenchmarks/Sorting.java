package dev.chert.microbenchmarks;

import dev.chert.memory.Region;
import dev.chert.vector.column.Batch;
import dev.chert.vector.sort.RowSort;
import dev.chert.vector.sort.SortKey;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Finds the stable order of a million random keys. */
@OperationsPerInvocation(Kernels.ROWS)
public class Sorting extends Kernels {
  private final Batch longs = longs(ROWS, random::nextLong);
  private final Batch words = texts(ROWS, () -> Long.toString(random.nextLong(1L << 51), 36));

  @Benchmark
  public int longs() {
    return sort(longs);
  }

  @Benchmark
  public int words() {
    return sort(words);
  }

  private int sort(Batch keys) {
    try (Region task = region.nested()) {
      return RowSort.sort(new SortKey(false), keys, task).get(0);
    }
  }
}
