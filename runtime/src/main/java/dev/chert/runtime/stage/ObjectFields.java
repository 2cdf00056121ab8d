package dev.chert.runtime.stage;

import dev.chert.lowering.bytecode.StaticFields;
import dev.chert.memory.FieldReader;
import java.io.PrintStream;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How to get from an object that a stage holds to those that it holds in turn. */
final class ObjectFields {
  private static final ClassValue<Optional<List<FieldReader>>> FIELDS =
      new ClassValue<>() {
        @Override
        protected Optional<List<FieldReader>> computeValue(Class<?> type) {
          return isOpaque(type) ? Optional.empty() : Optional.of(FieldReader.ofInstances(type));
        }
      };

  private ObjectFields() {}

  /** Empty if objects of the class count by identity alone. */
  static Optional<List<FieldReader>> of(Class<?> type) {
    return FIELDS.get(type);
  }

  /** These never change, or lead to the whole JVM. */
  private static boolean isOpaque(Class<?> type) {
    return StaticFields.isLogger(type)
        || Stream.of(
                Class.class,
                ClassLoader.class,
                Module.class,
                Thread.class,
                Reference.class,
                PrintStream.class,
                Pattern.class,
                Surroundings.Opaque.class)
            .anyMatch(known -> known.isAssignableFrom(type));
  }
}
