package dev.chert.vector.function;

import dev.chert.memory.Raw;
import dev.chert.vector.column.Bytes;
import dev.chert.vector.column.ListLayout;
import dev.chert.vector.program.Frame;
import dev.chert.vector.text.ByteMatcher;
import dev.chert.vector.text.Utf8;
import java.util.regex.Pattern;

/**
 * String's split. The result is the address of loose list elements that point into the text, and
 * {@link Frame#length} is their count.
 */
public final class Splits {
  private static final int CELL = ListLayout.BYTES_WIDTH;

  private Splits() {}

  public static long atByte(Frame frame, long text, int size, byte delimiter, int limit) {
    long list = frame.elements.room(CELL * (size + 1L));
    long cell = list;
    int start = 0;
    for (int at = 0; at < size; at += ByteMatcher.WIDTH) {
      int found = ByteMatcher.BEST.equalTo(text + at, delimiter);
      found &= (int) ~(-1L << Math.min(size - at, ByteMatcher.WIDTH));
      for (; found != 0; found &= found - 1) {
        int offset = at + Integer.numberOfTrailingZeros(found);
        cell = put(cell, text + start, offset - start);
        start = offset + 1;
      }
    }
    return finish(frame, list, put(cell, text + start, size - start), limit);
  }

  public static long atText(Frame frame, long text, int size, long part, int partSize, int limit) {
    long list = frame.elements.room(CELL * (size + 1L));
    long cell = list;
    int start = 0;
    for (int found; (found = TextSearch.find(text, size, start, part, partSize)) >= 0; ) {
      cell = put(cell, text + start, found - start);
      start = found + partSize;
    }
    return finish(frame, list, put(cell, text + start, size - start), limit);
  }

  public static long atClass(Frame frame, long text, int size, CharClass letters, int limit) {
    if (Bytes.isAscii(text, size)) {
      return atAsciiClass(frame, text, size, letters, limit);
    }
    long list = frame.elements.room(CELL * (size + 1L));
    long cell = list;
    int start = 0;
    for (int found; (found = letters.find(text, size, start)) < size; ) {
      cell = put(cell, text + start, found - start);
      start = letters.endOfMatch(text, size, found);
    }
    return finish(frame, list, put(cell, text + start, size - start), limit);
  }

  public static long atPattern(Frame frame, long text, int size, Pattern pattern, int limit) {
    String[] pieces = pattern.split(Utf8.decode(text, size), limit);
    long list = frame.elements.take((long) CELL * pieces.length);
    long cell = list;
    for (String piece : pieces) {
      long address = ObjectFunctions.encode(frame, piece);
      cell = put(cell, address, frame.length);
    }
    frame.length = pieces.length;
    return list;
  }

  private static long atAsciiClass(Frame frame, long text, int size, CharClass letters, int limit) {
    long list = frame.elements.room(CELL * (size + 1L));
    long cell = list;
    int start = 0;
    int endsInMatch = 0;
    for (int at = 0; at < size; at += ByteMatcher.WIDTH) {
      int members = letters.members(text + at, Math.min(size - at, ByteMatcher.WIDTH));
      int continuing = letters.matchesRuns() ? members & (members << 1 | endsInMatch) : 0;
      // A run that began in the block before goes on here.
      start += endsInMatch * Integer.numberOfTrailingZeros(~continuing);
      for (int found = members & ~continuing; found != 0; found &= found - 1) {
        int offset = Integer.numberOfTrailingZeros(found);
        cell = put(cell, text + start, at + offset - start);
        start = at + offset + 1 + Integer.numberOfTrailingZeros(~(continuing >>> offset >>> 1));
      }
      endsInMatch = members >>> 31;
    }
    return finish(frame, list, put(cell, text + start, size - start), limit);
  }

  private static long put(long cell, long piece, int size) {
    Raw.putLong(cell, piece);
    Raw.putInt(cell + 8, size);
    return cell + CELL;
  }

  private static long finish(Frame frame, long list, long end, int limit) {
    int count = (int) (end - list) / CELL;
    if (limit > 0 && count > limit) {
      long last = list + (long) CELL * (limit - 1);
      long textEnd = Raw.getLong(end - CELL) + Raw.getInt(end - CELL + 8);
      Raw.putInt(last + 8, (int) (textEnd - Raw.getLong(last)));
      count = limit;
    } else if (limit == 0 && count > 1) {
      while (count > 0 && Raw.getInt(list + (long) CELL * (count - 1) + 8) == 0) {
        count--;
      }
    }
    frame.elements.takeUpTo(end);
    frame.length = count;
    return list;
  }
}
