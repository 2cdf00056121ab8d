package dev.chert.lowering.symbolic;

import dev.chert.lowering.bytecode.Authors;
import dev.chert.lowering.bytecode.ClassFile;
import dev.chert.lowering.bytecode.Refusal;
import dev.chert.lowering.bytecode.StaticFields;
import dev.chert.lowering.shape.Layout;
import dev.chert.memory.ClassStates;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/**
 * Decides whether the analysis may initialize a class that no row has needed yet. It may unless the
 * program could tell: a static initializer that opens a file, or reads a setting that the driver
 * has yet to make, is left to the first row that gets there. Thread-safe.
 */
public final class Initializers {
  /** Besides what {@link StaticFields} always refuses. */
  private static final String[] NOTICEABLE = {
    "java/io/Print",
    "java/lang/Boolean.getBoolean",
    "java/lang/Class.forName",
    "java/lang/Integer.getInteger",
    "java/lang/Long.getLong",
    "java/lang/Runtime.",
    "java/lang/System.clearProperty",
    "java/lang/System.exit",
    "java/lang/System.getProp",
    "java/lang/System.load",
    "java/lang/System.set",
    "java/lang/Thread.",
    "java/sql/DriverManager.",
    "java/util/Locale.setDefault",
    "java/util/TimeZone.setDefault",
    "org/apache/spark/",
    "scala/Console",
    "scala/Predef$.print",
    "scala/sys/"
  };

  private static final Lock LOCK = new ReentrantLock();
  private static final Set<Class<?>> AWAITED = Collections.newSetFromMap(new WeakHashMap<>());
  private static final AtomicInteger ARRIVED = new AtomicInteger();
  private static volatile boolean awaitsAny;

  private Initializers() {}

  /** Grows whenever a class that was left to the rows turns out to have been initialized. */
  public static int progress() {
    // Every task asks for every batch, so none may wait for another that is looking.
    if (awaitsAny && LOCK.tryLock()) {
      try {
        ARRIVED.addAndGet(AWAITED.removeIf(ClassStates::isInitialized) ? 1 : 0);
        awaitsAny = !AWAITED.isEmpty();
      } finally {
        LOCK.unlock();
      }
    }
    return ARRIVED.get();
  }

  static boolean mayRun(Class<?> type) {
    if (isUnnoticeable(type, new HashSet<>())) {
      return true;
    }
    LOCK.lock();
    try {
      AWAITED.add(type);
      awaitsAny = true;
    } finally {
      LOCK.unlock();
    }
    return false;
  }

  private static boolean isUnnoticeable(Class<?> type, Set<Class<?>> met) {
    if (!Authors.isUsers(type) || !met.add(type)) {
      return true;
    }
    ClassFile.Member initializer = ClassFile.of(type).declared("<clinit>", "(");
    if (initializer != null && ClassStates.isInitialized(type)) {
      return true;
    }
    // An interface is initialized along with a class only if it has a default method.
    Stream<Class<?>> parents =
        Stream.concat(
            Stream.ofNullable(type.getSuperclass()),
            Stream.of(type.getInterfaces()).filter(Initializers::hasDefaultMethod));
    return parents.allMatch(parent -> isUnnoticeable(parent, met))
        && (initializer == null || keepsToItself(initializer, met));
  }

  private static boolean keepsToItself(ClassFile.Member initializer, Set<Class<?>> met) {
    StaticFields fields = new StaticFields(NOTICEABLE);
    try {
      fields.reach().follow(initializer);
      for (Field field; (field = fields.next()) != null; ) {
        Class<?> owner = field.getDeclaringClass();
        if (owner != initializer.owner() && !(isConstant(field) && isUnnoticeable(owner, met))) {
          return false;
        }
      }
    } catch (Refusal | TypeNotPresentException outOfSight) {
      return false;
    }
    return fields.reach().classesFollowed().stream().allMatch(used -> isUnnoticeable(used, met));
  }

  private static boolean isConstant(Field field) {
    return holdsValue(field)
        || (Modifier.isFinal(field.getModifiers()) && (field.isSynthetic() || isInstance(field)));
  }

  private static boolean holdsValue(Field field) {
    return Modifier.isFinal(field.getModifiers()) && JdkKnowledge.isValueClass(field.getType());
  }

  /** Whether it is an enum's constant, or a singleton that nothing can change. */
  private static boolean isInstance(Field field) {
    Class<?> type = field.getType();
    return type == field.getDeclaringClass()
        && (type.isEnum() || Layout.fieldsOf(type).stream().allMatch(Initializers::holdsValue));
  }

  private static boolean hasDefaultMethod(Class<?> face) {
    return Authors.isUsers(face) && Stream.of(face.getMethods()).anyMatch(Method::isDefault);
  }
}
