package dev.chert.vector.function;

import dev.chert.memory.Raw;
import dev.chert.vector.column.Bytes;
import dev.chert.vector.text.ByteMatcher;
import dev.chert.vector.text.Utf8;

/** Comparing and searching text. Well-formed UTF-8 can match only at the start of a character. */
public final class TextSearch {
  private TextSearch() {}

  public static boolean equals(long a, int sizeA, long b, int sizeB) {
    return sizeA == sizeB && Bytes.equal(a, b, sizeA);
  }

  public static boolean equalsIgnoreCase(long a, int sizeA, long b, int sizeB) {
    if (!Bytes.isAscii(a, sizeA) || !Bytes.isAscii(b, sizeB)) {
      return Utf8.decode(a, sizeA).equalsIgnoreCase(Utf8.decode(b, sizeB));
    }
    for (int offset = 0; sizeA == sizeB && offset < sizeA; offset += 8) {
      long wordA = TextEdits.flipCase(Raw.getLong(a + offset), 'A');
      long wordB = TextEdits.flipCase(Raw.getLong(b + offset), 'A');
      if (((wordA ^ wordB) & Bytes.firstBytes(Math.min(8, sizeA - offset))) != 0) {
        return false;
      }
    }
    return sizeA == sizeB;
  }

  public static int compareTo(long a, int sizeA, long b, int sizeB) {
    int common = Math.min(sizeA, sizeB);
    int offset = Bytes.mismatch(a, b, common);
    if (offset == common) {
      return Utf8.charCount(a + common, sizeA - common)
          - Utf8.charCount(b + common, sizeB - common);
    }
    byte first = Raw.getByte(a + offset);
    byte second = Raw.getByte(b + offset);
    return (first | second) >= 0 ? first - second : compareCharacters(a, b, offset);
  }

  /** The two characters that {@code offset} is in, by their UTF-16 units. */
  private static int compareCharacters(long a, long b, int offset) {
    int start = offset;
    while (Utf8.isContinuation(Raw.getByte(a + start))) {
      start--;
    }
    int first = Utf8.codePointAt(a + start);
    int second = Utf8.codePointAt(b + start);
    int leading = Utf8.firstUnit(first) - Utf8.firstUnit(second);
    return leading != 0 ? leading : first - second;
  }

  public static int hashCode(long text, int size) {
    // Leading zeros add nothing, so the odd bytes come first, at the end of a word.
    int offset = size == 0 ? 0 : (size - 1 & 7) + 1;
    long word = Raw.getLong(text) << 4 * (8 - offset) << 4 * (8 - offset);
    long seen = word;
    int hash = hashOfEight(word);
    for (; offset < size; offset += 8) {
      word = Raw.getLong(text + offset);
      seen |= word;
      hash = hash * 923_521 * 923_521 + hashOfEight(word);
    }
    return (seen & Bytes.HIGH_BITS) == 0 ? hash : Utf8.decode(text, size).hashCode();
  }

  /** The polynomial in 31 of eight ASCII bytes: by twos, by fours (31 squared), and then whole. */
  private static int hashOfEight(long word) {
    long pairs = (word & 0x00FF00FF00FF00FFL) * 31 + (word >>> 8 & 0x00FF00FF00FF00FFL);
    long quads = (pairs & 0x0000FFFF0000FFFFL) * 961 + (pairs >>> 16 & 0x0000FFFF0000FFFFL);
    return (int) quads * 923_521 + (int) (quads >>> 32);
  }

  public static boolean startsWith(long text, int size, long part, int partSize) {
    return partSize <= size && Bytes.equal(text, part, partSize);
  }

  public static boolean endsWith(long text, int size, long part, int partSize) {
    return partSize <= size && Bytes.equal(text + size - partSize, part, partSize);
  }

  public static boolean contains(long text, int size, long part, int partSize) {
    return find(text, size, 0, part, partSize) >= 0;
  }

  /** The offset of the first such byte from {@code from} on, or -1. */
  static int find(long text, int size, int from, byte wanted) {
    for (int at = from; at < size; at += ByteMatcher.WIDTH) {
      int found = ByteMatcher.BEST.equalTo(text + at, wanted);
      if (found != 0) {
        int offset = at + Integer.numberOfTrailingZeros(found);
        return offset < size ? offset : -1;
      }
    }
    return -1;
  }

  static int find(long text, int size, int from, long part, int partSize) {
    if (partSize == 0) {
      return from;
    }
    byte first = Raw.getByte(part);
    int starts = size - partSize + 1;
    for (int at = from; at < starts; at += ByteMatcher.WIDTH) {
      for (int found = ByteMatcher.BEST.equalTo(text + at, first); found != 0; found &= found - 1) {
        int offset = at + Integer.numberOfTrailingZeros(found);
        if (offset < starts && Bytes.equal(text + offset, part, partSize)) {
          return offset;
        }
      }
    }
    return -1;
  }
}
