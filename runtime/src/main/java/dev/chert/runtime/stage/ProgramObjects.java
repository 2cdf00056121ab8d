package dev.chert.runtime.stage;

import dev.chert.lowering.bytecode.Authors;
import dev.chert.memory.FieldReader;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the program's functions in a stage, and the objects near them, whose code they may run. */
public final class ProgramObjects {
  /** What lies further from a function is nearly always data, and may be large. */
  private static final int MOST_OBJECTS_PER_FUNCTION = 256;

  private static final int SAMPLED_ELEMENTS = 16;

  private final Map<Class<?>, Object> found = new HashMap<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Object> pending = new ArrayDeque<>();
  private boolean isWhole = true;

  private ProgramObjects() {}

  public static ProgramObjects of(List<Stage.Entry> entries, Action<?> action) {
    ProgramObjects objects = new ProgramObjects();
    for (Stage.Entry entry : entries) {
      if (entry.instruction() instanceof Instruction.Steps run) {
        run.steps().forEach(step -> objects.walk(step.function()));
      } else {
        objects.walk(entry.instruction());
      }
    }
    objects.walk(action);
    return objects;
  }

  /** One object of each class. */
  public Map<Class<?>, Object> byClass() {
    return found;
  }

  /** If not, objects of other classes may lie further on. */
  public boolean isWhole() {
    return isWhole;
  }

  private void walk(Object root) {
    add(root);
    for (int left = MOST_OBJECTS_PER_FUNCTION; left > 0 && !pending.isEmpty(); left--) {
      Object next = pending.remove();
      if (next instanceof Object[] elements) {
        Arrays.stream(elements).limit(SAMPLED_ELEMENTS).forEach(this::add);
        isWhole &= Arrays.stream(elements).skip(SAMPLED_ELEMENTS).allMatch(Objects::isNull);
      } else {
        for (FieldReader field : fieldsOf(next.getClass())) {
          if (field.isReference()) {
            add(field.read(next));
          }
        }
      }
    }
    isWhole &= pending.isEmpty();
    pending.clear();
  }

  private void add(@Nullable Object object) {
    if (object == null || object instanceof String || !seen.add(object)) {
      return;
    }
    if (Authors.isUsers(object.getClass())) {
      found.putIfAbsent(object.getClass(), object);
    }
    pending.add(object);
  }

  private static List<FieldReader> fieldsOf(Class<?> type) {
    try {
      return ObjectFields.of(type).orElse(List.of());
    } catch (LinkageError missingClassOfAField) {
      return List.of();
    }
  }
}
