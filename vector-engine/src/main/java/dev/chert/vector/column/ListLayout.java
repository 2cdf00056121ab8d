package dev.chert.vector.column;

import dev.chert.memory.Raw;
import java.util.Arrays;
import java.util.List;

/**
 * A list packed into one run of bytes, so that copying, shuffling and spilling need to know nothing
 * about lists.
 *
 * <pre>
 *   | count: 4 | element 0 | element 1 | ... | the elements' own runs of bytes |
 *   element:     its lanes in order. A BYTES lane is | offset in the list: 8 | length: 4 |
 * </pre>
 */
public final class ListLayout {
  public static final int HEADER = 4;
  public static final int BYTES_WIDTH = 12;

  private final List<Lane> lanes;
  private final int[] offsets;
  private final int[] runOffsets;

  public ListLayout(List<Lane> lanes) {
    this.lanes = List.copyOf(lanes);
    this.offsets = new int[lanes.size() + 1];
    int[] runs = new int[lanes.size()];
    int runCount = 0;
    for (int i = 0; i < lanes.size(); i++) {
      boolean isRun = lanes.get(i) == Lane.BYTES;
      offsets[i + 1] = offsets[i] + (isRun ? BYTES_WIDTH : lanes.get(i).width());
      if (isRun) {
        runs[runCount++] = offsets[i];
      }
    }
    this.runOffsets = Arrays.copyOf(runs, runCount);
  }

  /** The size of one element. */
  public int stride() {
    return offsets[lanes.size()];
  }

  public int offset(int lane) {
    return offsets[lane];
  }

  /** The size of the list that {@link #pack(Batch, int, int, long)} writes. */
  public long packedSize(Batch rows, int from, int count) {
    long size = HEADER + (long) count * stride();
    for (int lane = 0; lane < lanes.size(); lane++) {
      if (lanes.get(lane) == Lane.BYTES) {
        long views = rows.column(lane).address();
        for (int row = from; row < from + count; row++) {
          size += Views.length(views + 16L * row);
        }
      }
    }
    return size;
  }

  /** Writes rows of a batch as a list at {@code list}. May overshoot by 16 bytes. */
  public void pack(Batch rows, int from, int count, long list) {
    Raw.putInt(list, count);
    long free = HEADER + (long) count * stride();
    for (int lane = 0; lane < lanes.size(); lane++) {
      int width = lanes.get(lane).width();
      long source = rows.column(lane).address() + (long) from * width;
      long cell = list + HEADER + offsets[lane];
      for (int i = 0; i < count; i++, source += width, cell += stride()) {
        if (width == 4) {
          Raw.putInt(cell, Raw.getInt(source));
        } else if (width == 8) {
          Raw.putLong(cell, Raw.getLong(source));
        } else {
          free = putRun(list, cell, free, Views.address(source), Views.length(source));
        }
      }
    }
  }

  /** The size that loose elements, whose runs of bytes lie anywhere, take once packed. */
  public long packedSize(long elements, int count) {
    long size = HEADER + (long) count * stride();
    for (int offset : runOffsets) {
      for (int i = 0; i < count; i++) {
        size += Raw.getInt(elements + (long) i * stride() + offset + 8);
      }
    }
    return size;
  }

  /** Packs loose elements, whose offsets count from {@code base}. May overshoot by 16 bytes. */
  public void pack(long elements, int count, long base, long list) {
    Raw.putInt(list, count);
    if (count > 0) {
      Bytes.copyWithOvershoot(elements, list + HEADER, count * stride());
    }
    long free = HEADER + (long) count * stride();
    for (int offset : runOffsets) {
      for (int i = 0; i < count; i++) {
        long cell = list + HEADER + (long) i * stride() + offset;
        free = putRun(list, cell, free, base + Raw.getLong(cell), Raw.getInt(cell + 8));
      }
    }
  }

  /** Replaces the table's rows by the list's elements, which point into the list. */
  public void unpack(long list, Table table) {
    int count = Raw.getInt(list);
    table.clear();
    table.reserve(count);
    for (int lane = 0; lane < lanes.size(); lane++) {
      int width = lanes.get(lane).width();
      long target = table.column(lane).address();
      long cell = list + HEADER + offsets[lane];
      for (int i = 0; i < count; i++, target += width, cell += stride()) {
        if (width == 4) {
          Raw.putInt(target, Raw.getInt(cell));
        } else if (width == 8) {
          Raw.putLong(target, Raw.getLong(cell));
        } else {
          Views.put(target, list + Raw.getLong(cell), Raw.getInt(cell + 8));
        }
      }
    }
    table.setSize(count);
  }

  private static long putRun(long list, long cell, long free, long address, int length) {
    Raw.putLong(cell, free);
    Raw.putInt(cell + 8, length);
    // The run of a null element has no address.
    if (length > 0) {
      Bytes.copyWithOvershoot(address, list + free, length);
    }
    return free + length;
  }
}
