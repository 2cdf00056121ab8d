package dev.chert.lowering.bytecode;

import java.io.Serializable;
import java.security.CodeSource;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells a program's own code from the libraries that it uses, which may be in the same jar. */
public final class Authors {
  private static final List<String> PLATFORM =
      List.of(
          "dev.chert.cli.",
          "dev.chert.cluster.",
          "dev.chert.compute.",
          "dev.chert.connectors.",
          "dev.chert.facade.",
          "dev.chert.lowering.",
          "dev.chert.memory.",
          "dev.chert.runtime.",
          "dev.chert.vector.",
          "java.",
          "jdk.",
          "org.apache.spark.",
          "scala.");

  /** Domains that are shared by unrelated projects. */
  private static final List<String> HOSTS = List.of("org.apache.", "com.github.", "io.github.");

  private static final int LONGEST_TOP_LEVEL_DOMAIN = 3;

  private static final ClassValue<Optional<String>> AUTHORS =
      new ClassValue<>() {
        @Override
        protected Optional<String> computeValue(Class<?> type) {
          return isPlatform(type) ? Optional.empty() : Optional.of(find(type));
        }
      };

  private Authors() {}

  /**
   * The domain that the class's package is named after, or else where it was loaded from. Empty for
   * the JDK, Scala, Spark and Chert.
   */
  public static Optional<String> of(Class<?> type) {
    return AUTHORS.get(type);
  }

  /** Whether the class came with the program, as its own or a library's. */
  public static boolean isUsers(Class<?> type) {
    return of(type).isPresent();
  }

  /** Those who wrote the functions that are among the objects. */
  public static Set<String> ofFunctions(Collection<?> objects) {
    return objects.stream()
        .filter(Authors::isFunction)
        .flatMap(function -> of(function.getClass()).stream())
        .collect(Collectors.toSet());
  }

  private static boolean isFunction(Object object) {
    Class<?> type = object.getClass();
    return object instanceof Serializable
        && (type.isHidden()
            || Stream.of(type.getInterfaces())
                .anyMatch(face -> face.getName().startsWith("org.apache.spark.")));
  }

  /** Whether the name is of a class of the JDK, Scala, Spark or Chert. */
  public static boolean isPlatform(String className) {
    return PLATFORM.stream().anyMatch(className::startsWith)
        && !className.startsWith("org.apache.spark.examples.");
  }

  private static boolean isPlatform(Class<?> type) {
    return type.isArray() || ClassFile.isJdk(type) || isPlatform(type.getName());
  }

  private static String find(Class<?> type) {
    List<String> parts = List.of(type.getPackageName().split("\\.", -1));
    if (parts.size() < 2 || parts.get(0).length() > LONGEST_TOP_LEVEL_DOMAIN) {
      CodeSource source = type.getProtectionDomain().getCodeSource();
      return Objects.toString(source == null ? null : source.getLocation());
    }
    int length = HOSTS.stream().anyMatch(type.getName()::startsWith) ? 3 : 2;
    return String.join(".", parts.subList(0, Math.min(length, parts.size())));
  }
}
