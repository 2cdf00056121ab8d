package dev.chert.runtime.stage;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells when a serialized copy of an object could only ever equal the object itself. */
final class Immutability {
  private static final Set<Class<?>> VALUES =
      Set.of(
          String.class,
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          Class.class,
          Snapshot.class);

  private static final Set<Class<?>> FIXED_LISTS =
      Set.of(List.of().getClass(), List.of(0).getClass());

  private static final Set<String> SERIALIZATION_HOOKS =
      Set.of("writeObject", "readObject", "writeReplace", "readResolve");

  /** The reference fields of a class whose instances never change. Empty for any other class. */
  private static final ClassValue<Optional<List<Field>>> REFERENCES =
      new ClassValue<>() {
        @Override
        protected Optional<List<Field>> computeValue(Class<?> type) {
          try {
            return references(type);
          } catch (LinkageError missingClassInASignature) {
            return Optional.empty();
          }
        }
      };

  private Immutability() {}

  static boolean holdsFor(@Nullable Object root) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> pending = new ArrayDeque<>();
    add(root, seen, pending);
    for (Object next = pending.poll(); next != null; next = pending.poll()) {
      if (FIXED_LISTS.contains(next.getClass())) {
        ((List<?>) next).forEach(element -> add(element, seen, pending));
        continue;
      }
      Optional<List<Field>> fields = REFERENCES.get(next.getClass());
      if (fields.isEmpty()) {
        return false;
      }
      for (Field field : fields.get()) {
        try {
          add(field.get(next), seen, pending);
        } catch (IllegalAccessException e) {
          throw new LinkageError(field + " was made accessible", e);
        }
      }
    }
    return true;
  }

  private static void add(@Nullable Object value, Set<Object> seen, Deque<Object> pending) {
    if (value != null
        && !VALUES.contains(value.getClass())
        && !(value instanceof Enum)
        && seen.add(value)) {
      pending.add(value);
    }
  }

  private static Optional<List<Field>> references(Class<?> type) {
    if (type.isArray() || type == Object.class || Externalizable.class.isAssignableFrom(type)) {
      return Optional.empty();
    }
    List<Field> references = new ArrayList<>();
    for (Class<?> c = type; c != Object.class && c != Record.class; c = c.getSuperclass()) {
      // A lambda's only hook rebuilds it from what it captured.
      if (!Serializable.class.isAssignableFrom(c) || (!c.isHidden() && hasHook(c))) {
        return Optional.empty();
      }
      for (Field field : c.getDeclaredFields()) {
        int modifiers = field.getModifiers();
        if (Modifier.isStatic(modifiers)) {
          continue;
        }
        if (!Modifier.isFinal(modifiers)
            || Modifier.isTransient(modifiers)
            || !field.trySetAccessible()) {
          return Optional.empty();
        }
        if (!field.getType().isPrimitive()) {
          references.add(field);
        }
      }
    }
    return Optional.of(references);
  }

  private static boolean hasHook(Class<?> type) {
    for (Method method : type.getDeclaredMethods()) {
      if (SERIALIZATION_HOOKS.contains(method.getName())) {
        return true;
      }
    }
    return false;
  }
}
