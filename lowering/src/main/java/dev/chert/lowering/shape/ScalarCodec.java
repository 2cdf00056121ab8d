package dev.chert.lowering.shape;

import dev.chert.memory.Arena;
import dev.chert.memory.Raw;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Table;
import dev.chert.vector.column.Views;
import dev.chert.vector.text.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Boxes and strings. */
final class ScalarCodec extends Codec {
  /** The buffer for text lasts as long as the task. */
  private static final int LONGEST_BUFFERED = 1 << 16;

  /** Fewer would not pay for the table of {@link RecentStrings}. */
  private static final int STRINGS_BEFORE_REMEMBERING = 1 << 13;

  private final Shape.Scalar shape;
  private final Class<?> type;
  private byte[] text = {};
  private long stringsRead;
  private @Nullable RecentStrings recent;

  ScalarCodec(Shape.Scalar shape, int column) {
    super(column);
    this.shape = shape;
    this.type = shape.type();
  }

  @Override
  public Object read(Batch batch, int row) {
    long values = batch.column(column).address();
    if (type == Long.class) {
      return Raw.getLong(values + 8L * row);
    } else if (type == Integer.class) {
      return Raw.getInt(values + 4L * row);
    } else if (type == Double.class) {
      return Raw.getDouble(values + 8L * row);
    }
    return type == String.class ? readText(values + 16L * row) : readSmall(values + 4L * row);
  }

  @Override
  public void readAll(Batch batch, int from, @Nullable Object[] rows) {
    long values = batch.column(column).skip(from).address();
    if (type == Long.class) {
      for (int i = 0; i < rows.length; i++) {
        rows[i] = Raw.getLong(values + 8L * i);
      }
    } else if (type == Integer.class) {
      for (int i = 0; i < rows.length; i++) {
        rows[i] = Raw.getInt(values + 4L * i);
      }
    } else if (type == Double.class) {
      for (int i = 0; i < rows.length; i++) {
        rows[i] = Raw.getDouble(values + 8L * i);
      }
    } else if (type == String.class) {
      readAllText(values, rows);
    } else {
      for (int i = 0; i < rows.length; i++) {
        rows[i] = read(batch, from + i);
      }
    }
  }

  @Override
  public boolean write(@Nullable Object value, Table table, int row) {
    if (value == null || value.getClass() != type) {
      return false;
    }
    long values = table.column(column).address();
    if (value instanceof Long number) {
      Raw.putLong(values + 8L * row, number);
    } else if (value instanceof Double number) {
      Raw.putDouble(values + 8L * row, number);
    } else if (value instanceof String string) {
      return writeText(string, table.bytes(), values + 16L * row);
    } else {
      Raw.putInt(values + 4L * row, bitsOfSmall(value));
    }
    return true;
  }

  private void readAllText(long views, @Nullable Object[] rows) {
    stringsRead += rows.length;
    if (recent == null && stringsRead > STRINGS_BEFORE_REMEMBERING) {
      recent = new RecentStrings();
    }
    RecentStrings known = recent != null && recent.pays() ? recent : null;
    LongFunction<String> decode = this::readText;
    for (int i = 0; i < rows.length; i++) {
      long view = views + 16L * i;
      rows[i] =
          known != null && Views.length(view) <= Views.INLINE
              ? known.get(view, decode)
              : readText(view);
    }
  }

  private String readText(long view) {
    int length = Views.length(view);
    if (length > LONGEST_BUFFERED) {
      return Utf8.decode(Views.address(view), length);
    }
    if (length > text.length) {
      text = new byte[Math.max(length, 256)];
    }
    Raw.copy(Views.address(view), text, 0, length);
    return new String(text, 0, length, StandardCharsets.UTF_8);
  }

  private Object readSmall(long cell) {
    int bits = Raw.getInt(cell);
    return switch (shape) {
      case BOOLEAN -> bits != 0;
      case BYTE -> (byte) bits;
      case SHORT -> (short) bits;
      case CHAR -> (char) bits;
      default -> Raw.getFloat(cell);
    };
  }

  private static int bitsOfSmall(Object value) {
    if (value instanceof Float number) {
      return Float.floatToRawIntBits(number);
    } else if (value instanceof Number number) {
      return number.intValue();
    }
    return value instanceof Character letter ? letter : (Boolean) value ? 1 : 0;
  }

  private static boolean writeText(String string, Arena arena, long view) {
    if (string.length() <= Views.INLINE && writeShortAscii(string, view)) {
      return true;
    }
    byte[] bytes = Utf8.encode(string);
    if (bytes == null) {
      return false;
    }
    long copy = arena.allocate(bytes.length);
    Raw.copy(bytes, 0, copy, bytes.length);
    Views.put(view, copy, bytes.length);
    return true;
  }

  private static boolean writeShortAscii(String string, long view) {
    int length = string.length();
    long head = length;
    long tail = 0;
    int seen = 0;
    for (int i = 0; i < length; i++) {
      long letter = string.charAt(i);
      seen |= (int) letter;
      if (i < 4) {
        head |= letter << (32 + 8 * i);
      } else {
        tail |= letter << (8 * (i - 4));
      }
    }
    if (seen < 0x80) {
      Raw.putLong(view, head);
      Raw.putLong(view + 8, tail);
    }
    return seen < 0x80;
  }
}
