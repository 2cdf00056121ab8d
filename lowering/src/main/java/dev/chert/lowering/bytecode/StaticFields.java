package dev.chert.lowering.bytecode;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * Finds the static fields that the program's code could use. Wherever the code goes out of sight,
 * or reads from outside the JVM, it throws a {@link Refusal}.
 */
public final class StaticFields {
  /** More is the inside of a library, which would take longer to read than to run. */
  private static final int MOST_METHODS = 500;

  private static final List<String> OUTSIDE =
      List.of(
          "java/io/File",
          "java/io/RandomAccessFile.",
          "java/lang/Process",
          "java/lang/reflect/",
          "java/net/Socket.",
          "java/net/URL.open",
          "java/net/http/",
          "java/nio/channels/",
          "java/nio/file/Files.",
          "java/sql/Connection.",
          "java/util/jar/JarFile.",
          "java/util/zip/ZipFile.",
          "org/apache/spark/TaskContext.getLocalPropert",
          "scala/io/");

  private final List<String> refused;
  private final Reach reach = new Reach(StaticFields::isFollowed, MOST_METHODS, this::checkCall);
  private final Set<Field> found = new HashSet<>();
  private final Deque<Field> fields = new ArrayDeque<>();

  /** {@code alsoRefused} has prefixes of methods, such as {@code java/lang/Thread.start}. */
  public StaticFields(String... alsoRefused) {
    refused = Stream.concat(OUTSIDE.stream(), Stream.of(alsoRefused)).toList();
  }

  /** Whether the class is a logger, whose state changes all the time and decides no result. */
  public static boolean isLogger(Class<?> type) {
    return Stream.of(
            "org.slf4j.",
            "org.apache.log4j.",
            "org.apache.logging.",
            "java.util.logging.",
            "org.apache.commons.logging.",
            "ch.qos.logback.")
        .anyMatch(type.getName()::startsWith);
  }

  /** The code to look at. */
  public Reach reach() {
    return reach;
  }

  /** The next field that the code met so far could use, or null. Each is given once. */
  public @Nullable Field next() {
    for (MethodCode code;
        fields.isEmpty() && reach.isComplete() && (code = reach.next()) != null; ) {
      for (int position = 0; position < code.size(); position++) {
        if (code.at(position) instanceof FieldInsnNode access
            && access.getOpcode() <= Opcodes.PUTSTATIC) {
          add(ClassFile.load(Type.getObjectType(access.owner), code.owner()), access.name);
        }
      }
    }
    if (!reach.isComplete()) {
      throw new Refusal("runs code that is out of sight");
    }
    return fields.poll();
  }

  private void add(Class<?> owner, String name) {
    Field field = isFollowed(owner) ? ClassFile.field(owner, name) : null;
    if (field != null && found.add(field)) {
      fields.add(field);
    }
  }

  /** The JDK's own static state that its plain methods depend on, as it is now. */
  public static List<Object> jvmDefaults() {
    return List.of(
        Locale.getDefault(),
        Locale.getDefault(Locale.Category.DISPLAY),
        Locale.getDefault(Locale.Category.FORMAT),
        TimeZone.getDefault().getID());
  }

  private void checkCall(String method) {
    if (refused.stream().anyMatch(method::startsWith)) {
      throw new Refusal("reads from outside the JVM");
    }
  }

  /** A connector's lookup reads a file, which shows only in its code. */
  private static boolean isFollowed(Class<?> type) {
    return (Authors.isUsers(type) || type.getName().startsWith("dev.chert.connectors."))
        && !isLogger(type);
  }
}
