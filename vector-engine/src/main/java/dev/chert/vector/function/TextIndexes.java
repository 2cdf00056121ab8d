package dev.chert.vector.function;

import dev.chert.memory.Raw;
import dev.chert.vector.column.Bytes;
import dev.chert.vector.program.Frame;
import dev.chert.vector.program.Unusual;
import dev.chert.vector.text.Utf8;
import java.util.Objects;

/** String's methods that count in UTF-16 units, over UTF-8. In ASCII text the two agree. */
public final class TextIndexes {
  /**
   * Up to here, looking again is cheaper than remembering. It covers the texts that lie in a view.
   */
  private static final int SHORT = 24;

  private TextIndexes() {}

  public static int length(Frame frame, long text, int size) {
    if (size > SHORT) {
      return frame.texts.of(text).length(size);
    }
    return Bytes.isAscii(text, size) ? size : Utf8.charCount(text, size);
  }

  public static char charAt(Frame frame, long text, int size, int index) {
    Objects.checkIndex(index, size);
    if (size > SHORT && frame.texts.of(text).isKnownAscii(index)) {
      return (char) Raw.getByte(text + index);
    }
    int offset = offsetOf(frame, text, size, index);
    return Utf8.firstUnit(Utf8.codePointAt(text + Objects.checkIndex(offset, size)));
  }

  public static long substring(Frame frame, long text, int size, int from, int to) {
    int end = offsetOf(frame, text, size, to);
    if (from < 0 || from > to) {
      throw Unusual.row();
    }
    int start = end == to ? from : offsetOf(frame, text, size, from);
    frame.length = end - start;
    return text + start;
  }

  public static long suffix(Frame frame, long text, int size, int from) {
    int start = offsetOf(frame, text, size, from);
    frame.length = size - start;
    return text + start;
  }

  public static int indexOfChar(Frame frame, long text, int size, int letter, int from) {
    if (letter < 0 || letter >= 0x80) {
      return Utf8.decode(text, size).indexOf(letter, from);
    }
    int start = from <= 0 ? 0 : startOfSearch(frame, text, size, from);
    return indexOf(frame, text, size, TextSearch.find(text, size, start, (byte) letter));
  }

  public static int indexOfText(
      Frame frame, long text, int size, long part, int partSize, int from) {
    int start = from <= 0 ? 0 : startOfSearch(frame, text, size, from);
    return indexOf(frame, text, size, TextSearch.find(text, size, start, part, partSize));
  }

  public static int lastIndexOfChar(Frame frame, long text, int size, int letter) {
    if (letter < 0 || letter >= 0x80) {
      return Utf8.decode(text, size).lastIndexOf(letter);
    }
    int offset = size - 1;
    while (offset >= 0 && Raw.getByte(text + offset) != letter) {
      offset--;
    }
    return indexOf(frame, text, size, offset);
  }

  public static int lastIndexOfText(Frame frame, long text, int size, long part, int partSize) {
    int offset = size - partSize;
    while (offset >= 0 && !Bytes.equal(text + offset, part, partSize)) {
      offset--;
    }
    return indexOf(frame, text, size, offset);
  }

  private static int startOfSearch(Frame frame, long text, int size, int from) {
    return from >= length(frame, text, size) ? size : offsetOf(frame, text, size, from);
  }

  private static int indexOf(Frame frame, long text, int size, int offset) {
    if (offset < 0) {
      return -1;
    }
    return offset <= SHORT
        ? Utf8.charCount(text, offset)
        : frame.texts.of(text).indexAt(size, offset);
  }

  /** Gives up the row if the index is out of range or inside a surrogate pair. */
  private static int offsetOf(Frame frame, long text, int size, int index) {
    if (index < 0 || index > size) {
      throw Unusual.row();
    } else if (size > SHORT) {
      return frame.texts.of(text).offsetOf(size, index);
    }
    return Bytes.isAscii(text, index) ? index : frame.texts.once(text).offsetOf(size, index);
  }
}
