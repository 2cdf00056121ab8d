package dev.chert.microbenchmarks;

import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Views;
import dev.chert.vector.function.NumberText;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Numbers from text. */
@OperationsPerInvocation(Kernels.ROWS)
public class Parsing extends Kernels {
  private final Batch integers =
      texts(ROWS, () -> Long.toString(random.nextLong(1_000_000_000_000L)));
  private final Batch prices = texts(ROWS, () -> Double.toString(random.nextInt(100_000) / 100.0));

  @Benchmark
  public long parseLong() {
    long views = integers.column(0).address();
    long sum = 0;
    for (int row = 0; row < ROWS; row++) {
      long view = views + 16L * row;
      sum += NumberText.parseLong(Views.address(view), Views.length(view));
    }
    return sum;
  }

  @Benchmark
  public double parseDouble() {
    long views = prices.column(0).address();
    double sum = 0;
    for (int row = 0; row < ROWS; row++) {
      long view = views + 16L * row;
      sum += NumberText.parseDouble(Views.address(view), Views.length(view));
    }
    return sum;
  }
}
