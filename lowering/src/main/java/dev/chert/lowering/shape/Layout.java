package dev.chert.lowering.shape;

import dev.chert.lowering.bytecode.Authors;
import dev.chert.memory.Raw;
import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The cells of a class, which are its fields, or of an array of one length. */
public final class Layout {
  /** Makes an instance from its cells, and does not keep the array. */
  public interface Maker {
    Object make(@Nullable Object[] cells) throws ReflectiveOperationException;

    /** Fills {@code instances}, from an array of that length for each cell. */
    default void makeAll(@Nullable Object[][] columns, @Nullable Object[] instances)
        throws ReflectiveOperationException {
      @Nullable Object[] cells = new Object[columns.length];
      for (int row = 0; row < instances.length; row++) {
        for (int i = 0; i < cells.length; i++) {
          cells[i] = columns[i][row];
        }
        instances[row] = make(cells);
      }
    }
  }

  private static final Set<String> SERIALIZATION_HOOKS =
      Set.of("writeObject", "readObject", "writeReplace", "readResolve", "serialPersistentFields");

  /** An {@link Assembler} takes time to link, which a small job would not win back. */
  private static final long INSTANCES_BEFORE_ASSEMBLING = 200_000;

  private final Class<?> type;
  private final Field[] fields;
  private final int size;
  private final Maker maker;
  private final boolean isTuple;
  private final boolean isValue;
  private final boolean isPlainlySerializable;
  private final AtomicLong instancesMade = new AtomicLong();
  private volatile @Nullable Assembler assembler;

  /** An array of {@code length} elements. */
  Layout(Class<?> arrayType, int length) {
    type = arrayType;
    fields = new Field[0];
    size = length;
    maker = cells -> Container.toArray(arrayType, cells);
    isTuple = false;
    isValue = false;
    isPlainlySerializable = true;
  }

  /** A class for which {@link #isOpen} holds. */
  Layout(Class<?> type, @Nullable Maker knownMaker) {
    this.type = type;
    fields = fieldsOf(type).toArray(new Field[0]);
    size = fields.length;
    AccessibleObject.setAccessible(fields, true);
    maker = knownMaker != null ? knownMaker : type.isRecord() ? recordMaker() : this::fill;
    isTuple = knownMaker != null;
    isValue = isValue(type);
    isPlainlySerializable =
        !hasHooks(type) && ownClasses(type).stream().allMatch(Serializable.class::isAssignableFrom);
  }

  /**
   * Immutable, with an {@code equals} of its own and no marker: a copy is as good as the original.
   */
  public static boolean isValue(Class<?> type) {
    // A class without fields has only its identity to go by.
    return isImmutable(type)
        && !fieldsOf(type).isEmpty()
        && overridesEquals(type)
        && !hasHooks(type)
        && !mayHaveMarker(type);
  }

  /** Whether all its fields are final. */
  public static boolean isImmutable(Class<?> type) {
    return fieldsOf(type).stream().allMatch(field -> Modifier.isFinal(field.getModifiers()));
  }

  private static boolean overridesEquals(Class<?> type) {
    return ownClasses(type).stream()
        .flatMap(each -> Arrays.stream(each.getDeclaredMethods()))
        .anyMatch(
            method ->
                method.getName().equals("equals")
                    && Arrays.equals(method.getParameterTypes(), new Class<?>[] {Object.class}));
  }

  private static boolean hasHooks(Class<?> type) {
    boolean hasHooks = Externalizable.class.isAssignableFrom(type);
    for (Class<?> each : ownClasses(type)) {
      for (Method method : each.getDeclaredMethods()) {
        hasHooks |= SERIALIZATION_HOOKS.contains(method.getName());
      }
      for (Field field : each.getDeclaredFields()) {
        hasHooks |=
            SERIALIZATION_HOOKS.contains(field.getName())
                || (Modifier.isTransient(field.getModifiers())
                    && !Modifier.isStatic(field.getModifiers()));
      }
    }
    return hasHooks;
  }

  /**
   * Whether the class, or one around it, has a static field for an instance. Programs tell such a
   * marker, as for a bad record, by {@code ==}.
   */
  private static boolean mayHaveMarker(Class<?> type) {
    try {
      for (Class<?> each = type; each != null; each = each.getEnclosingClass()) {
        for (Field field : each.getDeclaredFields()) {
          if (Modifier.isStatic(field.getModifiers())
              && field.getType().isAssignableFrom(type)
              && Authors.isUsers(field.getType())) {
            return true;
          }
        }
      }
      return false;
    } catch (LinkageError missingClassAround) {
      return true;
    }
  }

  /** Whether all of an instance is in fields that may be read and set. */
  public static boolean isOpen(Class<?> type) {
    if (type.isArray() || type.isHidden() || type.isInterface() || type == Object.class) {
      return false;
    }
    return ownClasses(type).stream()
        .allMatch(
            each ->
                each.getModule().isOpen(each.getPackageName(), Layout.class.getModule())
                    && each.getClassLoader() != null);
  }

  /** The instance fields, those of superclasses first. */
  public static List<Field> fieldsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> each : ownClasses(type)) {
      for (Field field : each.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          fields.add(field);
        }
      }
    }
    return fields;
  }

  public Class<?> type() {
    return type;
  }

  public int size() {
    return size;
  }

  public Class<?> cellType(int index) {
    return type.isArray() ? type.getComponentType() : fields[index].getType();
  }

  /** See {@link #isValue(Class)}. */
  public boolean isValue() {
    return isValue;
  }

  /** Whether a dialect vouches that two instances are equal exactly when their cells are. */
  public boolean isTuple() {
    return isTuple;
  }

  boolean isPlainlySerializable() {
    return isPlainlySerializable;
  }

  boolean describes(@Nullable Object value) {
    return value != null
        && value.getClass() == type
        && (!type.isArray() || Array.getLength(value) == size);
  }

  public @Nullable Object cell(Object instance, int index) {
    try {
      return type.isArray() ? Array.get(instance, index) : fields[index].get(instance);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  Object make(@Nullable Object[] cells) {
    try {
      return maker.make(cells);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot rebuild a " + type.getName(), e);
    }
  }

  void makeAll(@Nullable Object[][] columns, @Nullable Object[] instances) {
    try {
      maker.makeAll(columns, instances);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot rebuild a " + type.getName(), e);
    }
  }

  /** Null unless one is worth having, once {@code count} more instances are wanted. */
  @Nullable Assembler assemblerFor(int count) {
    if (assembler == null
        && !isTuple
        && !type.isArray()
        && size <= Assembler.MOST_FIELDS
        && instancesMade.addAndGet(count) > INSTANCES_BEFORE_ASSEMBLING) {
      assembler = new Assembler(type, List.of(fields));
    }
    return assembler;
  }

  @Override
  public String toString() {
    return type.getSimpleName();
  }

  private Object fill(@Nullable Object[] cells) throws IllegalAccessException {
    Object instance = Raw.blankInstance(type);
    for (int i = 0; i < cells.length; i++) {
      fields[i].set(instance, cells[i]);
    }
    return instance;
  }

  /** The JVM lets nothing but its constructor set a record's fields. */
  private Maker recordMaker() {
    Constructor<?> constructor = canonicalConstructor(type);
    constructor.setAccessible(true);
    return constructor::newInstance;
  }

  public static Constructor<?> canonicalConstructor(Class<?> record) {
    try {
      return record.getDeclaredConstructor(
          fieldsOf(record).stream().map(Field::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static List<Class<?>> ownClasses(Class<?> type) {
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> each = type;
        each != null && each != Object.class && each != Record.class;
        each = each.getSuperclass()) {
      classes.add(0, each);
    }
    return classes;
  }
}
