package dev.chert.vector.program;

import dev.chert.memory.Raw;
import dev.chert.vector.column.Bytes;
import dev.chert.vector.text.Utf8;

/**
 * What is known of where the UTF-16 units lie in the UTF-8 at one address, so that a loop over a
 * text takes linear time. It serves all texts that start there, as a growing builder's do.
 */
public final class TextMarks {
  /** Looking further ahead would cost those who want only the start of a text. */
  private static final int LOOK_AHEAD = 32;

  long address;

  /** So many bytes at the start are ASCII. */
  private int ascii;

  // Two places whose index is known: the end that was last asked for, and the last one besides.
  private int end;
  private int indexOfEnd;
  private int cursor;
  private int indexOfCursor;

  private long walkedBytes;

  TextMarks() {}

  void reset(long text) {
    address = text;
    ascii = end = indexOfEnd = cursor = indexOfCursor = 0;
    walkedBytes = 0;
  }

  /** Whether the character at {@code index} is known to be the byte there. */
  public boolean isKnownAscii(int index) {
    return index < ascii;
  }

  public int length(int size) {
    if (size != end) {
      indexOfEnd = isAsciiUpTo(size, size) ? size : indexFrom(end, indexOfEnd, size);
      end = size;
    }
    return indexOfEnd;
  }

  /** The index of the character that starts at {@code offset}. */
  public int indexAt(int size, int offset) {
    if (isAsciiUpTo(size, offset)) {
      return offset;
    }
    startCursorNear(size, offset - ascii < Math.abs(offset - cursor));
    moveCursor(size, offset, indexFrom(cursor, indexOfCursor, offset));
    return indexOfCursor;
  }

  /** For an index from 0 to {@code size}. Gives up the row past the end, and inside a pair. */
  public int offsetOf(int size, int index) {
    return isAsciiUpTo(size, index) ? index : walkTo(size, index);
  }

  private int walkTo(int size, int index) {
    startCursorNear(size, index - ascii < Math.abs(index - indexOfCursor));
    int offset = cursor;
    int at = indexOfCursor;
    while (at > index) {
      offset--;
      byte value = Raw.getByte(address + offset);
      at -= Utf8.isContinuation(value) ? 0 : units(Utf8.width(value));
    }
    while (at < index && offset < size) {
      int width = Utf8.width(Raw.getByte(address + offset));
      offset += width;
      at += units(width);
    }
    if (at != index) {
      throw Unusual.row();
    }
    moveCursor(size, offset, index);
    return offset;
  }

  private void startCursorNear(int size, boolean endOfAsciiIsNearer) {
    if (endOfAsciiIsNearer || cursor > size) {
      cursor = indexOfCursor = ascii;
    }
  }

  /** A loop that jumps about in a text would be quadratic here, and is not in Java. */
  private void moveCursor(int size, int offset, int index) {
    walkedBytes += Math.abs(offset - cursor);
    if (walkedBytes > 16L * size + 256) {
      throw Unusual.row();
    }
    cursor = offset;
    indexOfCursor = index;
  }

  private int indexFrom(int known, int indexOfKnown, int offset) {
    int between = Utf8.charCount(address + Math.min(known, offset), Math.abs(offset - known));
    return offset > known ? indexOfKnown + between : indexOfKnown - between;
  }

  private boolean isAsciiUpTo(int size, int offset) {
    return offset <= ascii
        || offset <= extendAscii((int) Math.min(size, (long) offset + LOOK_AHEAD));
  }

  private int extendAscii(int limit) {
    int offset = ascii;
    for (; offset < limit; offset += 8) {
      long high = Raw.getLong(address + offset) & Bytes.HIGH_BITS;
      if (high != 0) {
        offset += Long.numberOfTrailingZeros(high) >>> 3;
        break;
      }
    }
    ascii = Math.min(offset, limit);
    return ascii;
  }

  private static int units(int width) {
    return width == 4 ? 2 : 1;
  }
}
