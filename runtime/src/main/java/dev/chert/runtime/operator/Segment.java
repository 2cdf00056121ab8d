package dev.chert.runtime.operator;

import dev.chert.lowering.Unchecked;
import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Neighbouring rows of one task's output, arranged by partition. Immutable. */
abstract sealed class Segment {
  /** Partition p has the rows from {@code starts[p]} up to {@code starts[p + 1]}. */
  final int[] starts;

  private Segment(int[] starts) {
    this.starts = starts;
  }

  final int rows(int partition) {
    return starts[partition + 1] - starts[partition];
  }

  abstract Operator read(TaskScope scope, int partition);

  /** Rows of one shape. In a cache that shape may be objects. */
  static final class OfColumns extends Segment {
    private final Rows.Columns rows;

    OfColumns(int[] starts, Rows.Columns rows) {
      super(starts);
      this.rows = rows;
    }

    @Override
    Operator read(TaskScope scope, int partition) {
      Batch slice = rows.batch().slice(starts[partition], rows(partition));
      Rows.Columns columns = new Rows.Columns(rows.shape(), slice);
      return rows.shape() == Shape.Special.OPAQUE
          ? Operators.of(Iterators.of(scope, columns))
          : new Reordered(scope, columns, null);
    }
  }

  /** Rows without a column form, as one stream of the serializer for each partition. */
  static final class OfBytes extends Segment {
    private final long[] addresses;
    private final boolean arePairs;

    /** The stream of partition p lies from {@code addresses[p]} up to {@code addresses[p + 1]}. */
    OfBytes(int[] starts, long[] addresses, boolean arePairs) {
      super(starts);
      this.addresses = addresses;
      this.arePairs = arePairs;
    }

    @Override
    Operator read(TaskScope scope, int partition) {
      int length = Math.toIntExact(addresses[partition + 1] - addresses[partition]);
      InputStream bytes = new ByteArrayInputStream(Bytes.toArray(addresses[partition], length));
      return Operators.of(
          new Iterator<@Nullable Object>() {
            private int left = rows(partition);
            private RowSerializer.@Nullable Reader reader;

            @Override
            public boolean hasNext() {
              return left > 0;
            }

            @Override
            public @Nullable Object next() {
              try {
                reader = reader == null ? scope.serializer().open(bytes) : reader;
                Object first = reader.read();
                Object row = arePairs ? scope.model().pair(first, reader.read()) : first;
                if (--left == 0) {
                  reader.close();
                }
                return row;
              } catch (IOException e) {
                throw Unchecked.rethrow(e);
              }
            }
          });
    }
  }
}
