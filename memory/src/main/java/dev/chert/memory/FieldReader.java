package dev.chert.memory;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/** Reads a field even if it is closed to reflection, and without initializing its class. */
public final class FieldReader {
  private static final Unsafe UNSAFE = Raw.UNSAFE;

  private static final ClassValue<List<FieldReader>> OF_INSTANCES =
      new ClassValue<>() {
        @Override
        protected List<FieldReader> computeValue(Class<?> type) {
          return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
              .flatMap(each -> Stream.of(each.getDeclaredFields()))
              .filter(field -> !Modifier.isStatic(field.getModifiers()) && canRead(field))
              .map(FieldReader::new)
              .toList();
        }
      };

  private final Field field;
  private final Class<?> type;
  private final boolean isStatic;
  private final boolean reflects;
  private final long offset;

  /** The field is one that it {@link #canRead}. */
  public FieldReader(Field field) {
    this.field = field;
    type = field.getType();
    isStatic = Modifier.isStatic(field.getModifiers());
    reflects = !hasOffset(field) && field.trySetAccessible();
    offset =
        reflects ? 0 : isStatic ? UNSAFE.staticFieldOffset(field) : UNSAFE.objectFieldOffset(field);
  }

  /** False only for the records and lambdas of closed modules. */
  public static boolean canRead(Field field) {
    return hasOffset(field) || field.trySetAccessible();
  }

  /** Of all the fields of the class's instances that can be read. */
  public static List<FieldReader> ofInstances(Class<?> type) {
    return OF_INSTANCES.get(type);
  }

  public Class<?> type() {
    return type;
  }

  public boolean isReference() {
    return !type.isPrimitive();
  }

  /** A primitive comes as some box of its bits. {@code owner} is null for a static field. */
  public @Nullable Object read(@Nullable Object owner) {
    if (reflects) {
      try {
        return field.get(owner);
      } catch (IllegalAccessException e) {
        throw new LinkageError(field + " was made accessible", e);
      }
    }
    Object base =
        isStatic
            ? UNSAFE.staticFieldBase(field)
            : field.getDeclaringClass().cast(Objects.requireNonNull(owner));
    if (!type.isPrimitive()) {
      return UNSAFE.getObject(base, offset);
    } else if (type == long.class || type == double.class) {
      return UNSAFE.getLong(base, offset);
    } else if (type == int.class || type == float.class) {
      return UNSAFE.getInt(base, offset);
    } else if (type == short.class || type == char.class) {
      return UNSAFE.getShort(base, offset);
    }
    return UNSAFE.getByte(base, offset);
  }

  private static boolean hasOffset(Field field) {
    return !field.getDeclaringClass().isHidden() && !field.getDeclaringClass().isRecord();
  }
}
