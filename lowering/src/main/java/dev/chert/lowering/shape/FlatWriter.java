package dev.chert.lowering.shape;

import dev.chert.vector.text.Utf8;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes objects that have no one shape, such as those of a sealed interface. Their boxes, strings
 * and immutable structs become bytes without a serializer's cost; only the other parts are left for
 * that. {@link FlatReader} reads them back.
 *
 * <pre>
 *   object = how many parts are left, up to 2: 1, part
 *   part   = NULL | LEFT | a scalar's tag, its value | STRUCT, class, part...
 *   class  = its number: 4, and the first time its name
 *   text   = length: 4, UTF-8
 * </pre>
 */
public final class FlatWriter {
  static final byte NULL = 0;
  static final byte LEFT = 1;
  static final byte STRUCT = 2;
  static final byte TEXT = 3;
  static final byte INT = 4;
  static final byte LONG = 5;
  static final byte DOUBLE = 6;
  static final byte FLOAT = 7;
  static final byte SHORT = 8;
  static final byte BYTE = 9;
  static final byte CHAR = 10;
  static final byte BOOLEAN = 11;

  /** Beyond these, a serializer gains by writing once what several objects share. */
  private static final int MOST_STRUCTS = 32;

  private static final int LONGEST_TEXT = 256;

  /** {@code layout} is null if instances are left to the serializer. */
  private record Known(int number, @Nullable Layout layout) {}

  private final Shapes shapes;
  private final boolean leavesWhole;
  private final Map<Class<?>, Known> classes = new HashMap<>();
  private final List<Object> left = new ArrayList<>();
  private ByteBuffer out = ByteBuffer.allocate(256);
  private int namedClasses;
  private int structs;

  /** With {@code leavesWhole}, all of each object is left for the serializer. */
  public FlatWriter(Shapes shapes, boolean leavesWhole) {
    this.shapes = shapes;
    this.leavesWhole = leavesWhole;
  }

  /** Returns what is left of the object, to be given to {@link FlatReader#read}. */
  public @Nullable Object write(@Nullable Object value) {
    int start = room(1).position();
    out.put((byte) 0);
    left.clear();
    structs = 0;
    writePart(value);
    out.put(start, (byte) Math.min(2, left.size()));
    return left.isEmpty() ? null : left.size() == 1 ? left.get(0) : left.toArray();
  }

  public int size() {
    return out.position();
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(out.array(), size());
  }

  private void writePart(@Nullable Object value) {
    room(1 + Long.BYTES);
    if (value == null) {
      out.put(NULL);
    } else if (leavesWhole || !(writeScalar(value) || writeStruct(value))) {
      out.put(LEFT);
      left.add(value);
    }
  }

  private boolean writeScalar(Object value) {
    if (value instanceof String text) {
      byte[] bytes = text.length() <= LONGEST_TEXT ? Utf8.encode(text) : null;
      if (bytes != null) {
        out.put(TEXT);
        writeText(bytes);
      }
      return bytes != null;
    } else if (value instanceof Integer number) {
      out.put(INT).putInt(number);
    } else if (value instanceof Long number) {
      out.put(LONG).putLong(number);
    } else if (value instanceof Double number) {
      out.put(DOUBLE).putDouble(number);
    } else if (value instanceof Float number) {
      out.put(FLOAT).putFloat(number);
    } else if (value instanceof Short number) {
      out.put(SHORT).putShort(number);
    } else if (value instanceof Byte number) {
      out.put(BYTE).put(number);
    } else if (value instanceof Character letter) {
      out.put(CHAR).putChar(letter);
    } else if (value instanceof Boolean truth) {
      out.put(BOOLEAN).put((byte) (truth ? 1 : 0));
    } else {
      return false;
    }
    return true;
  }

  private boolean writeStruct(Object value) {
    if (structs == MOST_STRUCTS) {
      return false;
    }
    Known known = classes.get(value.getClass());
    boolean isNew = known == null;
    if (known == null) {
      Layout layout = shapes.plainValueLayoutOf(value.getClass());
      known = new Known(layout == null ? -1 : namedClasses++, layout);
      classes.put(value.getClass(), known);
    }
    Layout layout = known.layout;
    if (layout == null) {
      return false;
    }
    structs++;
    out.put(STRUCT).putInt(known.number);
    if (isNew) {
      writeText(value.getClass().getName().getBytes(StandardCharsets.UTF_8));
    }
    for (int i = 0; i < layout.size(); i++) {
      writePart(layout.cell(value, i));
    }
    return true;
  }

  private void writeText(byte[] bytes) {
    room(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
  }

  private ByteBuffer room(int bytes) {
    if (out.remaining() < bytes) {
      out = ByteBuffer.allocate(2 * out.capacity() + bytes).put(out.flip());
    }
    return out;
  }
}
