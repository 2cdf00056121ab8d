package dev.chert.vector.sort;

import dev.chert.memory.Raw;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Bytes;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Lane;
import dev.chert.vector.column.Views;

/** An order on rows: by the first column, then the second, ..., each ascending or descending. */
public final class SortKey {
  private final boolean[] descending;

  public SortKey(boolean... descending) {
    this.descending = descending.clone();
  }

  public int fieldCount() {
    return descending.length;
  }

  /** All ones for a descending field. Inverting a word reverses its order and keeps ties. */
  long inversion(int field) {
    return descending[field] ? -1 : 0;
  }

  /** Whether rows with equal {@link #prefixes} are tied. */
  boolean prefixIsWholeKey(Batch keys) {
    return descending.length == 1 && keys.column(0).lane() != Lane.BYTES;
  }

  /** Writes one long per row. A row with a smaller one sorts first. */
  void prefixes(Batch keys, long target) {
    long values = keys.column(0).address();
    long inversion = inversion(0);
    int size = keys.size();
    switch (keys.column(0).lane()) {
      case LONG -> {
        for (int row = 0; row < size; row++) {
          Raw.putLong(target + 8L * row, Raw.getLong(values + 8L * row) ^ inversion);
        }
      }
      case BYTES -> {
        for (int row = 0; row < size; row++) {
          long text = textWord(values + 16L * row, 0, 8) ^ Long.MIN_VALUE;
          Raw.putLong(target + 8L * row, text ^ inversion);
        }
      }
      default -> {
        Column column = keys.column(0);
        for (int row = 0; row < size; row++) {
          Raw.putLong(target + 8L * row, numberWord(column, row) ^ inversion);
        }
      }
    }
  }

  /** Compares two rows from field {@code first} on. */
  int compare(Batch left, int leftRow, Batch right, int rightRow, int first) {
    for (int field = first; field < descending.length; field++) {
      Column a = left.column(field);
      Column b = right.column(field);
      int order =
          a.lane() == Lane.BYTES
              ? compareText(a.address() + 16L * leftRow, b.address() + 16L * rightRow)
              : Long.compare(numberWord(a, leftRow), numberWord(b, rightRow));
      if (order != 0) {
        return descending[field] ? -order : order;
      }
    }
    return 0;
  }

  /** A signed long in the number's order. */
  static long numberWord(Column column, int row) {
    long values = column.address();
    Lane lane = column.lane();
    if (lane == Lane.LONG) {
      return Raw.getLong(values + 8L * row);
    } else if (lane == Lane.INT) {
      return Raw.getInt(values + 4L * row);
    }
    long bits =
        lane == Lane.DOUBLE
            ? Double.doubleToLongBits(Raw.getDouble(values + 8L * row))
            : Float.floatToIntBits(Raw.getFloat(values + 4L * row));
    return bits ^ (bits >> 63 >>> 1);
  }

  /** Up to {@code count} bytes from {@code offset} on, at the top of an unsigned word. */
  static long textWord(long view, int offset, int count) {
    int available = Math.min(count, Views.length(view) - offset);
    long word = Raw.getLong(Views.address(view) + offset) & Bytes.firstBytes(available);
    return Long.reverseBytes(inUtf16Order(word));
  }

  /** U+E000 to U+FFFF sort after surrogate pairs, so their lead bytes EE, EF become FE, FF. */
  private static long inUtf16Order(long word) {
    return word | Bytes.zeroBytes((word | Bytes.ONES) ^ 0xEF * Bytes.ONES) >>> 3;
  }

  private static int compareText(long a, long b) {
    int common = Math.min(Views.length(a), Views.length(b));
    int offset = Bytes.mismatch(Views.address(a), Views.address(b), common);
    return offset == common
        ? Integer.compare(Views.length(a), Views.length(b))
        : Long.compareUnsigned(textWord(a, offset, 1), textWord(b, offset, 1));
  }
}
