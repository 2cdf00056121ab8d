package dev.chert.vector.text;

import dev.chert.memory.Raw;
import dev.chert.vector.column.Bytes;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * The text in an RDD job's columns is always well-formed UTF-8, so it holds no lone surrogate. That
 * of a caller's Arrow vectors is not checked.
 */
public final class Utf8 {
  /** The bytes and the string are on the heap together. */
  private static final long LONGEST_DECODED = Runtime.getRuntime().maxMemory() / 2;

  private Utf8() {}

  public static String decode(long address, int length) {
    if (length > LONGEST_DECODED) {
      throw new IllegalStateException(
          "A string of %,d MB is over the limit of half the heap, %,d MB"
              .formatted(length >> 20, LONGEST_DECODED >> 20));
    }
    return new String(Bytes.toArray(address, length), StandardCharsets.UTF_8);
  }

  /** Whether the text has no lone surrogate, and so comes back from UTF-8 as it is. */
  public static boolean canEncode(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isSurrogate(c)
          && !(++i < text.length() && Character.isSurrogatePair(c, text.charAt(i)))) {
        return false;
      }
    }
    return true;
  }

  /** The text's bytes, or null if it has a lone surrogate. */
  public static byte @Nullable [] encode(String text) {
    // The JDK writes '?' for a lone surrogate, and looks for that far faster than a loop here.
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    for (byte b : bytes) {
      if (b == '?') {
        return canEncode(text) ? bytes : null;
      }
    }
    return bytes;
  }

  public static boolean isWellFormed(long address, int length) {
    long end = address + length;
    for (long at = address; at < end; ) {
      int lead = Raw.getByte(at) & 0xFF;
      if (lead < 0x80) {
        at++;
        continue;
      }
      int width = width(lead);
      if (lead < 0xC2 || lead > 0xF4 || at + width > end) {
        return false;
      }
      for (int i = 1; i < width; i++) {
        if (!isContinuation(Raw.getByte(at + i))) {
          return false;
        }
      }
      int point = codePointAt(at);
      boolean isShortest = width == 2 || point >= (width == 3 ? 0x800 : 0x10000);
      if (!isShortest || point > Character.MAX_CODE_POINT || (point >>> 11) == (0xD800 >>> 11)) {
        return false;
      }
      at += width;
    }
    return true;
  }

  /** The number of bytes in the character that starts with {@code lead}. */
  public static int width(int lead) {
    int unsigned = lead & 0xFF;
    return unsigned < 0x80 ? 1 : Integer.numberOfLeadingZeros(~(unsigned << 24));
  }

  public static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }

  public static int codePointAt(long address) {
    int lead = Raw.getByte(address);
    if (lead >= 0) {
      return lead;
    }
    int width = width(lead);
    int point = lead & (0x7F >> width);
    for (int i = 1; i < width; i++) {
      point = point << 6 | (Raw.getByte(address + i) & 0x3F);
    }
    return point;
  }

  public static char firstUnit(int codePoint) {
    return Character.isBmpCodePoint(codePoint)
        ? (char) codePoint
        : Character.highSurrogate(codePoint);
  }

  /** The length in UTF-16 units, as {@link String#length} counts. */
  public static int charCount(long address, int length) {
    int count = length;
    for (int offset = 0; offset < length; offset += 8) {
      long word = Raw.getLong(address + offset) & Bytes.firstBytes(Math.min(8, length - offset));
      long high = word & Bytes.HIGH_BITS;
      if (high != 0) {
        long continuations = high & ~(word << 1);
        long surrogatePairs = high & word << 1 & word << 2 & word << 3;
        count += Long.bitCount(surrogatePairs) - Long.bitCount(continuations);
      }
    }
    return count;
  }
}
