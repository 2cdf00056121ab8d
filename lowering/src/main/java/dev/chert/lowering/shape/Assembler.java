package dev.chert.lowering.shape;

import static java.lang.invoke.MethodType.methodType;

import dev.chert.memory.Raw;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes many instances of one class through a method handle, which the JIT compiles as if it were
 * written for that class. Unlike reflection, it needs no box for a primitive field.
 */
final class Assembler {
  /** A method handle takes up to 254 words of arguments, and a long is two. */
  static final int MOST_FIELDS = 120;

  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  /** For each field, the address of its column if it is primitive, or else its objects. */
  static final class Cells {
    final long[] addresses;
    final @Nullable Object[][] objects;
    private int row;

    Cells(int fields) {
      addresses = new long[fields];
      objects = new Object[fields][];
    }

    int intAt(int field) {
      return Raw.getInt(addresses[field] + 4L * row);
    }

    float floatAt(int field) {
      return Raw.getFloat(addresses[field] + 4L * row);
    }

    long longAt(int field) {
      return Raw.getLong(addresses[field] + 8L * row);
    }

    double doubleAt(int field) {
      return Raw.getDouble(addresses[field] + 8L * row);
    }

    @Nullable Object objectAt(int field) {
      return objects[field][row];
    }
  }

  /** From {@link Cells} to an Object. */
  private final MethodHandle make;

  /** The fields have been made accessible. */
  Assembler(Class<?> type, List<Field> fields) {
    MethodHandle[] readers = new MethodHandle[fields.size()];
    try {
      for (int i = 0; i < readers.length; i++) {
        readers[i] = reader(i, fields.get(i).getType());
      }
      make = type.isRecord() ? constructing(type, readers) : filling(type, fields, readers);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot rebuild a " + type.getName(), e);
    }
  }

  void makeAll(Cells cells, @Nullable Object[] instances) {
    try {
      for (int row = 0; row < instances.length; row++) {
        cells.row = row;
        instances[row] = (Object) make.invokeExact(cells);
      }
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable checked) {
      throw new UndeclaredThrowableException(checked);
    }
  }

  private static MethodHandle reader(int field, Class<?> type) throws ReflectiveOperationException {
    Class<?> stored =
        !type.isPrimitive()
            ? Object.class
            : type == long.class || type == double.class || type == float.class ? type : int.class;
    String name = (type.isPrimitive() ? stored.getName() : "object") + "At";
    MethodHandle read = LOOKUP.findVirtual(Cells.class, name, methodType(stored, int.class));
    return MethodHandles.explicitCastArguments(
        MethodHandles.insertArguments(read, 1, field), methodType(type, Cells.class));
  }

  private static MethodHandle constructing(Class<?> record, MethodHandle[] readers)
      throws IllegalAccessException {
    Constructor<?> constructor = Layout.canonicalConstructor(record);
    constructor.setAccessible(true);
    MethodHandle fromCells =
        MethodHandles.filterArguments(LOOKUP.unreflectConstructor(constructor), 0, readers);
    return MethodHandles.permuteArguments(
            fromCells, methodType(record, Cells.class), new int[readers.length])
        .asType(methodType(Object.class, Cells.class));
  }

  private static MethodHandle filling(Class<?> type, List<Field> fields, MethodHandle[] readers)
      throws ReflectiveOperationException {
    MethodHandle fill =
        MethodHandles.dropArguments(MethodHandles.identity(Object.class), 1, Cells.class);
    for (int i = 0; i < readers.length; i++) {
      MethodHandle set =
          MethodHandles.filterArguments(LOOKUP.unreflectSetter(fields.get(i)), 1, readers[i]);
      fill =
          MethodHandles.foldArguments(
              fill, set.asType(methodType(void.class, Object.class, Cells.class)));
    }
    MethodHandle blank =
        LOOKUP.findStatic(Raw.class, "blankInstance", methodType(Object.class, Class.class));
    return MethodHandles.foldArguments(fill, blank.bindTo(type));
  }
}
