package dev.chert.runtime.operator;

import dev.chert.lowering.Unchecked;
import dev.chert.memory.Raw;
import dev.chert.memory.Region;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows on their way into a segment, serialized as they come since their objects may be reused. */
final class SerializedRows {
  private final TaskScope scope;
  private final int partitions;
  private final boolean arePairs;
  private final Map<Integer, Stream> streams = new HashMap<>();
  private long bytes;

  SerializedRows(TaskScope scope, int partitions, boolean arePairs) {
    this.scope = scope;
    this.partitions = partitions;
    this.arePairs = arePairs;
  }

  boolean isEmpty() {
    return streams.isEmpty();
  }

  /** Not counting what the serializer still buffers. */
  long bytes() {
    return bytes;
  }

  void add(@Nullable Object row, int partition) {
    try {
      Stream stream = streams.get(partition);
      if (stream == null) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        stream = new Stream(out, scope.serializer().open(out));
        streams.put(partition, stream);
      }
      int before = stream.out.size();
      if (arePairs) {
        stream.writer.write(scope.model().key(row));
      }
      stream.writer.write(arePairs ? scope.model().value(row) : row);
      stream.rows++;
      bytes += stream.out.size() - before;
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** Moves the rows off the heap, and starts afresh. */
  Segment finish(Region region) {
    long size = 0;
    for (Stream stream : streams.values()) {
      try {
        stream.writer.close();
      } catch (IOException e) {
        throw Unchecked.rethrow(e);
      }
      size += stream.out.size();
    }
    int[] starts = new int[partitions + 1];
    long[] addresses = new long[partitions + 1];
    addresses[0] = region.allocate(size).address();
    for (int partition = 0; partition < partitions; partition++) {
      Stream stream = streams.remove(partition);
      byte[] written = stream == null ? new byte[0] : stream.out.toByteArray();
      Raw.copy(written, 0, addresses[partition], written.length);
      addresses[partition + 1] = addresses[partition] + written.length;
      starts[partition + 1] = starts[partition] + (stream == null ? 0 : stream.rows);
    }
    bytes = 0;
    return new Segment.OfBytes(starts, addresses, arePairs);
  }

  private static final class Stream {
    private final ByteArrayOutputStream out;
    private final RowSerializer.Writer writer;
    private int rows;

    Stream(ByteArrayOutputStream out, RowSerializer.Writer writer) {
      this.out = out;
      this.writer = writer;
    }
  }
}
