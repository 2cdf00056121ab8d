package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Shape;
import dev.chert.memory.Region;
import dev.chert.memory.SpillFile;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.BatchBlocks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Neighbouring rows of one task's output, arranged by partition. They never change, but move to
 * disk when memory runs short. Thread-safe.
 */
final class Segment {
  /**
   * Where the partitions that have rows begin. Empty ones are left out, or thousands of maps with
   * thousands of partitions would fill the heap.
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and must be small.
  record Index(int[] partitions, int[] starts) {
    static Index of(int partitionCount, IntUnaryOperator rowsOfPartition) {
      int[] partitions = new int[partitionCount];
      int[] starts = new int[partitionCount + 1];
      int count = 0;
      for (int partition = 0; partition < partitionCount; partition++) {
        partitions[count] = partition;
        starts[count + 1] = starts[count] + rowsOfPartition.applyAsInt(partition);
        count += starts[count + 1] > starts[count] ? 1 : 0;
      }
      return new Index(Arrays.copyOf(partitions, count), Arrays.copyOf(starts, count + 1));
    }
  }

  /** What the rows of a segment's table are. */
  enum Form {
    COLUMNS,
    /** For each partition that has rows, one row of {@link SerializedRows}. */
    SERIALIZED_ROWS,
    /** The same, with the key and the value of each pair written one by one. */
    SERIALIZED_PAIRS
  }

  /** About what a segment, its region and its buffers take on the heap. */
  private static final int OWN_HEAP_BYTES = 1 << 10;

  final Form form;
  final Shape shape;
  private final Storage storage;
  private final Index index;
  private final Region region;
  private final long bytes;
  private final long heapBytes;
  private @Nullable Batch batch;
  private @Nullable SpillFile file;
  private int[] firstBlocks = {};
  private volatile int pins;

  /** Takes over the region that the rows lie in. */
  Segment(
      Storage storage, Region region, Rows.Columns rows, Form form, Index index, long heapBytes) {
    this.storage = storage;
    this.region = region;
    this.shape = rows.shape();
    this.batch = rows.batch();
    this.form = form;
    this.index = index;
    this.bytes = region.bytes();
    this.heapBytes = heapBytes + OWN_HEAP_BYTES;
    region.detach();
    storage.countHeap(this.heapBytes);
  }

  /** From now on any thread may spill it. */
  void offer() {
    if (shape.isOffHeap()) {
      storage.add(this);
    }
  }

  long bytes() {
    return bytes;
  }

  int rows() {
    return index.starts[index.partitions.length];
  }

  int rows(int partition) {
    int entry = entryOf(partition);
    return entry < 0 ? 0 : index.starts[entry + 1] - index.starts[entry];
  }

  boolean isPinned() {
    return pins > 0;
  }

  /** The rows of a partition, which stay until {@link #unpin}; or null if they are on disk. */
  synchronized @Nullable Batch pin(int partition) {
    if (batch == null) {
      return null;
    }
    pins = pins + 1;
    return slice(batch, entryOf(partition));
  }

  synchronized void unpin() {
    pins = pins - 1;
  }

  /** After {@link #pin} has returned null. */
  synchronized SpillFile file() {
    return Objects.requireNonNull(file);
  }

  /** The first block of a partition in {@link #file}, and the one after its last. */
  synchronized int[] blocks(int partition) {
    int entry = entryOf(partition);
    return Arrays.copyOfRange(firstBlocks, entry, entry + 2);
  }

  /** If the disk fails, the rows stay in memory. */
  synchronized void spill() {
    if (batch == null) {
      return;
    }
    try {
      if (pins == 0) {
        write(batch);
        batch = null;
        region.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot spill to disk: " + e, e);
    } finally {
      if (batch != null) {
        offer();
      }
    }
  }

  synchronized void close() {
    storage.remove(this);
    storage.countHeap(-heapBytes);
    batch = null;
    region.close();
    try {
      if (file != null) {
        file.delete();
      }
    } catch (IOException e) {
      // The file goes with the scratch directory, which reports what it cannot remove.
    }
  }

  private void write(Batch rows) throws IOException {
    int[] blocks = new int[index.starts.length];
    try (SpillFile.Writer out = storage.newFile()) {
      for (int entry = 0; entry < index.partitions.length; entry++) {
        BatchBlocks.write(slice(rows, entry), out);
        blocks[entry + 1] = out.block();
      }
      file = out.finish();
    }
    firstBlocks = blocks;
  }

  private Batch slice(Batch rows, int entry) {
    int start = index.starts[entry];
    return form == Form.COLUMNS
        ? rows.slice(start, index.starts[entry + 1] - start)
        : rows.slice(entry, 1);
  }

  private int entryOf(int partition) {
    return Arrays.binarySearch(index.partitions, partition);
  }
}
