package dev.chert.runtime.stage;

import dev.chert.lowering.bytecode.Refusal;
import dev.chert.lowering.bytecode.StaticFields;
import dev.chert.memory.FieldReader;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A digest of all that decides a stage's rows: its functions and what they hold, broadcast values
 * included, the static fields that they could read, its inputs, and the JVM's defaults.
 */
public final class Surroundings {
  /** Counts by identity alone: its fields change without changing any stage's rows. */
  public interface Opaque {}

  /** If it is not whole, some of the surroundings are out of sight or too large to read. */
  public record Digest(long bits, boolean isWhole) {}

  /** A few milliseconds' worth, and then about what it costs to compute a row. */
  private static final int LEAST_VALUES = 100_000;

  private static final int VALUES_PER_ROW = 8;
  private static final int CHARS_PER_VALUE = 16;

  private final StaticFields statics = new StaticFields();
  private final IdentityHashMap<Object, Integer> visited = new IdentityHashMap<>();
  private final Deque<Object> pending = new ArrayDeque<>();
  private @Nullable Class<?> lastMet;
  private long digest;

  private long valuesLeft;

  private Surroundings(long mostValues) {
    valuesLeft = mostValues;
  }

  /**
   * Reads no more than is worth it to spare computing {@code rows} rows again. What lies nearest to
   * the functions comes first.
   */
  public static Digest digest(List<Stage.Entry> entries, List<Source> sources, long rows) {
    Surroundings all = new Surroundings(LEAST_VALUES + VALUES_PER_ROW * rows);
    all.mix(List.of(System.getProperties(), StaticFields.jvmDefaults()).hashCode());
    try {
      all.walk(entries);
      for (Source source : sources) {
        Object version = source.version();
        if (version == null) {
          return new Digest(all.digest, false);
        }
        all.walk(version);
      }
      for (Field field; (field = all.statics.next()) != null; ) {
        all.walk(new FieldReader(field).read(null));
      }
    } catch (Refusal | TypeNotPresentException | LinkageError outOfSight) {
      return new Digest(all.digest, false);
    }
    return new Digest(all.digest, true);
  }

  private void walk(@Nullable Object root) {
    add(root);
    for (Object next = pending.poll(); next != null; next = pending.poll()) {
      Integer earlier = visited.putIfAbsent(next, visited.size());
      if (earlier != null) {
        mix(earlier);
      } else if (next instanceof Object[] elements) {
        mix(elements.length);
        for (Object element : elements) {
          add(element);
        }
      } else if (next.getClass().isArray()) {
        for (int i = 0; i < Array.getLength(next); i++) {
          mixIfValue(Array.get(next, i));
        }
      } else {
        for (FieldReader field : ObjectFields.of(next.getClass()).orElseThrow()) {
          add(field.read(next));
        }
      }
    }
  }

  private void add(@Nullable Object object) {
    if (mixIfValue(object)) {
      return;
    }
    Class<?> type = Objects.requireNonNull(object).getClass();
    if (type != lastMet) {
      lastMet = type;
      statics.reach().meet(object);
    }
    List<FieldReader> fields = ObjectFields.of(type).orElse(null);
    mix(System.identityHashCode(fields == null ? object : type));
    if (fields != null && (type.isArray() || !mixIfAllValues(object, fields))) {
      pending.add(object);
    }
  }

  /** Most objects of a large input hold only values, and need no place among the visited. */
  private boolean mixIfAllValues(Object object, List<FieldReader> fields) {
    for (FieldReader field : fields) {
      if (!mixIfValue(field.read(object))) {
        return false;
      }
    }
    return true;
  }

  private boolean mixIfValue(@Nullable Object value) {
    valuesLeft -= value instanceof String text ? 1 + text.length() / CHARS_PER_VALUE : 1;
    if (valuesLeft < 0) {
      throw new Refusal("holds too much");
    }
    if (value instanceof String text) {
      mix(text.length());
      for (int i = 0; i < text.length(); i++) {
        mix(text.charAt(i));
      }
    } else if (value instanceof Long number) {
      mix(number);
    } else if (value instanceof Double number) {
      mix(Double.doubleToRawLongBits(number));
    } else if (value instanceof Integer
        || value instanceof Short
        || value instanceof Byte
        || value instanceof Float
        || value instanceof Character
        || value instanceof Boolean) {
      mix((long) value.hashCode() << 32 ^ System.identityHashCode(value.getClass()));
    } else if (value == null) {
      mix(Long.MIN_VALUE);
    } else {
      return false;
    }
    return true;
  }

  private void mix(long bits) {
    digest = Long.rotateLeft((digest ^ bits) * 0x9E3779B97F4A7C15L, 29) + 1;
  }
}
