package dev.chert.microbenchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chert.memory.Raw;
import dev.chert.memory.Region;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Bytes;
import dev.chert.vector.text.ByteMatcher;
import dev.chert.vector.text.LineReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Passes over the bytes of a CSV file. */
@BenchmarkMode(Mode.Throughput)
@OperationsPerInvocation(Scanning.BYTES)
public class Scanning extends Kernels {
  static final int BYTES = 16 << 20;

  private final long text = region.allocate(BYTES).address();

  public Scanning() {
    StringBuilder lines = new StringBuilder();
    while (lines.length() < BYTES) {
      lines.append(click()).append('\n');
    }
    Raw.copy(lines.toString().getBytes(UTF_8), 0, text, BYTES);
  }

  @Benchmark
  public int matchBytes() {
    int commas = 0;
    for (int at = 0; at < BYTES; at += ByteMatcher.WIDTH) {
      commas += Integer.bitCount(ByteMatcher.BEST.equalTo(text + at, (byte) ','));
    }
    return commas;
  }

  @Benchmark
  public boolean checkAscii() {
    return Bytes.isAscii(text, BYTES);
  }

  /** Includes one copy of the bytes, as a read from the page cache does. */
  @Benchmark
  public int readLines() throws IOException {
    try (Region task = region.nested()) {
      LineReader reader =
          new LineReader(task, new Channel(Raw.asByteBuffer(text, BYTES)), 0, BYTES, BATCH);
      int lines = 0;
      for (Batch batch; (batch = reader.next()) != null; ) {
        lines += batch.size();
      }
      return lines;
    }
  }

  private record Channel(ByteBuffer rest) implements ReadableByteChannel {
    @Override
    public int read(ByteBuffer target) {
      if (!rest.hasRemaining()) {
        return -1;
      }
      int count = Math.min(rest.remaining(), target.remaining());
      target.put(rest.slice(rest.position(), count));
      rest.position(rest.position() + count);
      return count;
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {}
  }
}
