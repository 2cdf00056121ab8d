package dev.chert.runtime.operator;

import dev.chert.lowering.Unchecked;
import dev.chert.lowering.shape.FlatReader;
import dev.chert.lowering.shape.FlatWriter;
import dev.chert.lowering.shape.Shape;
import dev.chert.memory.Raw;
import dev.chert.memory.Region;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Bytes;
import dev.chert.vector.column.Lane;
import dev.chert.vector.column.Table;
import dev.chert.vector.column.Views;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.input.UnsynchronizedByteArrayInputStream;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows without a column form. They are serialized as they come, since their objects may be reused.
 * Each partition has two runs of bytes: a {@link FlatWriter}'s, and the serializer's for the rest.
 */
final class SerializedRows {
  private static final int FLAT = 0;
  private static final int REST = 1;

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
        stream = new Stream(scope);
        streams.put(partition, stream);
      }
      long before = stream.bytes();
      if (arePairs) {
        stream.write(scope.model().key(row));
      }
      stream.write(arePairs ? scope.model().value(row) : row);
      stream.rows++;
      bytes += stream.bytes() - before;
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** As one array, so that rows that share an object still do. */
  static List<@Nullable Object> copy(TaskScope scope, List<@Nullable Object> rows) {
    var bytes = UnsynchronizedByteArrayOutputStream.builder().get();
    try {
      try (RowSerializer.Writer writer = scope.serializer().open(bytes)) {
        writer.write(rows.toArray());
      }
      try (RowSerializer.Reader reader = open(scope, bytes.toByteArray())) {
        return new ArrayList<>(Arrays.asList((Object[]) Objects.requireNonNull(reader.read())));
      }
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** Moves the rows off the heap, and starts afresh. */
  Segment finish() {
    Segment.Index index =
        Segment.Index.of(
            partitions,
            partition -> streams.containsKey(partition) ? streams.get(partition).rows : 0);
    Region region = scope.region().nested();
    Table table = new Table(region, List.of(Lane.BYTES, Lane.BYTES), streams.size());
    for (int partition : index.partitions()) {
      Stream stream = Objects.requireNonNull(streams.remove(partition));
      try {
        stream.writer.close();
      } catch (IOException e) {
        throw Unchecked.rethrow(e);
      }
      put(stream.flat.toByteArray(), table, FLAT);
      put(stream.out.toByteArray(), table, REST);
      table.setSize(table.size() + 1);
    }
    bytes = 0;
    Segment.Form form = arePairs ? Segment.Form.SERIALIZED_PAIRS : Segment.Form.SERIALIZED_ROWS;
    Shape runs = Pairs.shape(scope, Shape.Scalar.TEXT, Shape.Scalar.TEXT);
    return new Segment(
        scope.storage(), region, new Rows.Columns(runs, table.batch()), form, index, 0);
  }

  /** The rows in the batch's one pair of runs. */
  static Iterator<?> read(TaskScope scope, Batch runs, int count, boolean arePairs) {
    FlatReader flat = new FlatReader(scope.shapes(), get(runs, FLAT));
    byte[] bytes = get(runs, REST);
    return new Iterator<@Nullable Object>() {
      private int left = count;
      private RowSerializer.@Nullable Reader reader;

      @Override
      public boolean hasNext() {
        return left > 0;
      }

      @Override
      public @Nullable Object next() {
        try {
          reader = reader == null ? open(scope, bytes) : reader;
          Object first = flat.read(reader.read());
          Object row = arePairs ? scope.model().pair(first, flat.read(reader.read())) : first;
          if (--left == 0) {
            reader.close();
          }
          return row;
        } catch (IOException e) {
          throw Unchecked.rethrow(e);
        }
      }
    };
  }

  private static void put(byte[] run, Table table, int column) {
    long address = table.bytes().allocate(run.length);
    Raw.copy(run, 0, address, run.length);
    Views.put(table.column(column).address() + 16L * table.size(), address, run.length);
  }

  private static byte[] get(Batch runs, int column) {
    long view = runs.column(column).address();
    return Bytes.toArray(Views.address(view), Views.length(view));
  }

  /**
   * Serializers read a few bytes at a time, so the lock of the JDK's stream would be a third of the
   * cost.
   */
  private static RowSerializer.Reader open(TaskScope scope, byte[] bytes) throws IOException {
    return scope
        .serializer()
        .open(UnsynchronizedByteArrayInputStream.builder().setByteArray(bytes).get());
  }

  private static final class Stream {
    private final FlatWriter flat;
    private final UnsynchronizedByteArrayOutputStream out;
    private final RowSerializer.Writer writer;
    private int rows;

    Stream(TaskScope scope) throws IOException {
      boolean leavesWhole = scope.identityUse().forbidsColumns() || scope.hasOwnSerializer();
      flat = new FlatWriter(scope.shapes(), leavesWhole);
      out = UnsynchronizedByteArrayOutputStream.builder().get();
      writer = scope.serializer().open(out);
    }

    /** Even if nothing is left, since the count of writes decides which rows share an object. */
    void write(@Nullable Object value) throws IOException {
      writer.write(flat.write(value));
    }

    long bytes() {
      return (long) flat.size() + out.size();
    }
  }
}
