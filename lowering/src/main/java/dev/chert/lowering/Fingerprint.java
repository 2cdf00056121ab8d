package dev.chert.lowering;

import dev.chert.lowering.bytecode.StaticFields;
import dev.chert.lowering.shape.Layout;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.symbolic.Initializers;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that lowering can learn from a function object and what it has captured, as a map key. */
final class Fingerprint {
  /** A function that captures more than this is lowered afresh each time. */
  private static final int MOST_PARTS = 256;

  private final List<@Nullable Object> parts = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
  private boolean isComplete = true;
  private boolean holdsMutableState;

  /** The defaults are in it because calls that depend only on them are made while lowering. */
  Fingerprint(Object... facts) {
    Collections.addAll(parts, facts);
    parts.addAll(StaticFields.jvmDefaults());
    parts.add(Initializers.progress());
  }

  /** Null if some of what was added could not be seen into. */
  @Nullable List<@Nullable Object> key() {
    return isComplete ? parts : null;
  }

  /** If so, a program that reads such state is bound to this copy of it, and suits no other. */
  boolean holdsMutableState() {
    return holdsMutableState;
  }

  void addFact(Object fact) {
    parts.add(fact);
  }

  void add(@Nullable Object object) {
    isComplete &= parts.size() < MOST_PARTS;
    if (!isComplete) {
      return;
    }
    if (object == null
        || object instanceof Enum<?>
        || object instanceof Class<?>
        || Shape.Scalar.of(object.getClass()) != null) {
      parts.add(object);
      return;
    }
    Class<?> type = object.getClass();
    Integer earlier = seen.putIfAbsent(object, parts.size());
    parts.add(earlier == null ? type : List.of(earlier));
    if (earlier != null) {
      return;
    }
    if (type.isArray()) {
      holdsMutableState = true;
      parts.add(Array.getLength(object));
      for (int i = 0; isComplete && i < Array.getLength(object); i++) {
        add(Array.get(object, i));
      }
    } else if (type.isHidden() || Layout.isOpen(type)) {
      Layout.fieldsOf(type).forEach(field -> addField(field, object));
    } else {
      isComplete = false;
    }
  }

  private void addField(Field field, Object owner) {
    holdsMutableState |= !Modifier.isFinal(field.getModifiers());
    try {
      isComplete &= field.trySetAccessible();
      add(isComplete ? field.get(owner) : null);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
