package dev.chert.microbenchmarks;

import dev.chert.memory.Raw;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** What one core gets from memory, which no kernel over a large column can beat. */
@BenchmarkMode(Mode.Throughput)
@OperationsPerInvocation(Bandwidth.BYTES)
public class Bandwidth extends Kernels {
  /** Several times a server's last cache. */
  static final int BYTES = 512 << 20;

  private final long source = written();
  private final long target = written();

  @Benchmark
  public long read() {
    long address = source;
    long sum = 0;
    for (int word = 0; word < BYTES / 8; word++) {
      sum += Raw.getLong(address + 8L * word);
    }
    return sum;
  }

  @Benchmark
  public void copy() {
    Raw.copy(source, target, BYTES);
  }

  /** Pages that were never written would all be the same page of zeros. */
  private long written() {
    long address = region.allocate(BYTES).address();
    Raw.zero(address, BYTES);
    return address;
  }
}
