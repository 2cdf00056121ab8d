package dev.chert.lowering.symbolic;

import dev.chert.memory.FieldReader;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks through what a function holds for an object whose class extends a given one. */
final class Subclasses {
  /** A few milliseconds' worth. */
  private static final int MOST_OBJECTS = 20_000;

  private Subclasses() {}

  /** True too if there is more than is worth reading. */
  static boolean mayBeAmong(Collection<Object> roots, Class<?> type) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> pending = new ArrayDeque<>(roots);
    for (Object next; (next = pending.poll()) != null; ) {
      if (seen.size() > MOST_OBJECTS || (type.isInstance(next) && next.getClass() != type)) {
        return true;
      } else if (next instanceof Class<?> || !seen.add(next)) {
        continue;
      }
      for (Object part : partsOf(next)) {
        if (pending.size() > MOST_OBJECTS) {
          return true;
        } else if (part != null) {
          pending.add(part);
        }
      }
    }
    return false;
  }

  private static List<@Nullable Object> partsOf(Object object) {
    if (object instanceof Object[] elements) {
      return Arrays.asList(elements);
    }
    return FieldReader.ofInstances(object.getClass()).stream()
        .filter(field -> field.isReference() && !JdkKnowledge.isValueClass(field.type()))
        .<@Nullable Object>map(field -> field.read(object))
        .toList();
  }
}
