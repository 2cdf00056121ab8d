package dev.chert.vector.function;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.chert.memory.Raw;
import dev.chert.vector.column.Bytes;
import dev.chert.vector.program.Frame;
import dev.chert.vector.text.Utf8;
import java.nio.charset.StandardCharsets;

/** Numbers from and to text. The common spellings are read here, and the rest by the JDK. */
public final class NumberText {
  private static final long ZEROS = '0' * Bytes.ONES;

  /** Exact as doubles, as are integers of up to 15 digits: so their quotient is rounded once. */
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private static final int LONGEST_LONG = 20;

  private NumberText() {}

  public static int parseInt(long text, int size) {
    return Math.toIntExact(parseLong(text, size));
  }

  public static long parseLong(long text, int size) {
    int sign = size > 0 && Raw.getByte(text) == '-' ? 1 : 0;
    long value = digits(text + sign, size - sign);
    if (value < 0) {
      return Long.parseLong(Utf8.decode(text, size));
    }
    return sign == 0 ? value : -value;
  }

  public static double parseDouble(long text, int size) {
    int sign = size > 0 && Raw.getByte(text) == '-' ? 1 : 0;
    int length = size - sign;
    double value = length <= 8 ? shortDecimal(text + sign, length) : decimal(text + sign, length);
    if (value < 0) {
      return anyDouble(text, size);
    }
    return sign == 0 ? value : -value;
  }

  public static long ofLong(Frame frame, long value) {
    if (value == Long.MIN_VALUE) {
      return ObjectFunctions.encode(frame, Long.toString(value));
    }
    long text = frame.bytes.room(LONGEST_LONG);
    int size = value < 0 ? 2 : 1;
    for (long rest = Math.abs(value); rest >= 10; rest /= 10) {
      size++;
    }
    long rest = Math.abs(value);
    for (int offset = size - 1; offset >= 0; offset--, rest /= 10) {
      Raw.putByte(text + offset, (byte) ('0' + rest % 10));
    }
    if (value < 0) {
      Raw.putByte(text, (byte) '-');
    }
    frame.bytes.takeUpTo(text + size);
    frame.length = size;
    return text;
  }

  public static long ofChar(Frame frame, char letter) {
    if (letter >= 0x80) {
      return ObjectFunctions.encode(frame, String.valueOf(letter));
    }
    long text = frame.bytes.take(1);
    Raw.putByte(text, (byte) letter);
    frame.length = 1;
    return text;
  }

  /** The value of 1 to 16 ASCII digits; negative for anything else. */
  private static long digits(long text, int size) {
    if (size <= 8) {
      return size == 0 ? -1 : eightDigits(Raw.getLong(text), size);
    }
    if (size > 16) {
      return -1;
    }
    long high = eightDigits(Raw.getLong(text), size - 8);
    long low = eightDigits(Raw.getLong(text + size - 8), 8);
    return (high | low) < 0 ? -1 : high * 100_000_000 + low;
  }

  /** The value of a word's first 1 to 8 bytes, or -1 unless they are all digits. */
  private static long eightDigits(long word, int count) {
    long values = (word ^ ZEROS) << 8 * (8 - count);
    if (((values + 0x76 * Bytes.ONES | values) & Bytes.HIGH_BITS) != 0) {
      return -1;
    }
    long pairs = (values * 10 + (values >>> 8)) & 0x00FF00FF00FF00FFL;
    long quads = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (quads * 10_000 + (quads >>> 32)) & 0xFFFFFFFFL;
  }

  /** Negative unless the text is digits with at most one point. */
  private static double shortDecimal(long text, int size) {
    long word = Raw.getLong(text);
    int point = Long.numberOfTrailingZeros(Bytes.zeroBytes(word ^ '.' * Bytes.ONES)) >>> 3;
    if (point >= size) {
      return size == 0 ? -1 : (double) eightDigits(word, size);
    }
    long before = Bytes.firstBytes(point);
    long closed = (word & before) | (word >>> 8 & ~before);
    return size == 1
        ? -1
        : (double) eightDigits(closed, size - 1) / POWERS_OF_TEN[size - 1 - point];
  }

  private static double decimal(long text, int size) {
    if (size >= POWERS_OF_TEN.length) {
      return -1;
    }
    int point = TextSearch.find(text, size, 0, (byte) '.');
    if (point < 0) {
      return (double) digits(text, size);
    }
    int decimals = size - point - 1;
    long whole = digits(text, point);
    long fraction = digits(text + point + 1, decimals);
    double scale = POWERS_OF_TEN[decimals];
    return (whole | fraction) < 0 ? -1 : ((double) whole * scale + (double) fraction) / scale;
  }

  private static double anyDouble(long text, int size) {
    byte[] bytes = Bytes.toArray(text, size);
    boolean isDecimal = size <= 40;
    for (byte letter : bytes) {
      isDecimal &= (letter >= '0' && letter <= '9') || "+-.eE".indexOf(letter) >= 0;
    }
    return isDecimal
        ? JavaDoubleParser.parseDouble(bytes)
        : Double.parseDouble(new String(bytes, StandardCharsets.UTF_8));
  }
}
