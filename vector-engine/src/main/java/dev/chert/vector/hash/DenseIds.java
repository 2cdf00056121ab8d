package dev.chert.vector.hash;

import dev.chert.memory.Raw;
import dev.chert.memory.Region;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Lane;

/** The ids of integer keys that lie close together, found by subtraction and not by hashing. */
final class DenseIds {
  private static final int WINDOW = 1 << 17;

  /** For each key of the window its id + 1, or zero. One more zero serves all other keys. */
  private final Ints ids;

  private final long least;

  /** The window lies around {@code key}. */
  DenseIds(Region region, long key) {
    ids = Ints.zeros(region, WINDOW + 1);
    least = key - WINDOW / 2;
  }

  static long keyAt(Column keys, int row) {
    return keys.lane() == Lane.INT
        ? Raw.getInt(keys.address() + 4L * row)
        : Raw.getLong(keys.address() + 8L * row);
  }

  /** Writes each row's id, or -1 if it is not known here. Negative if any is not. */
  int find(Column keys, int size, Ints rowIds) {
    return keys.lane() == Lane.INT
        ? find4(keys.address(), size, rowIds)
        : find8(keys.address(), size, rowIds);
  }

  /** Returns false if the key is outside the window. */
  boolean add(long key, int id) {
    int index = indexOf(key);
    if (index < WINDOW) {
      ids.set(index, id + 1);
    }
    return index < WINDOW;
  }

  void free() {
    ids.free();
  }

  private int find4(long keys, int size, Ints rowIds) {
    int all = 0;
    for (int row = 0; row < size; row++) {
      int id = ids.get(indexOf(Raw.getInt(keys + 4L * row))) - 1;
      rowIds.set(row, id);
      all |= id;
    }
    return all;
  }

  private int find8(long keys, int size, Ints rowIds) {
    int all = 0;
    for (int row = 0; row < size; row++) {
      int id = ids.get(indexOf(Raw.getLong(keys + 8L * row))) - 1;
      rowIds.set(row, id);
      all |= id;
    }
    return all;
  }

  private int indexOf(long key) {
    long offset = key - least;
    return (offset & -WINDOW) == 0 ? (int) offset : WINDOW;
  }
}
