package dev.chert.facade.logging;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The level given to {@code setLogLevel}, kept until Log4j starts so that the call does not start
 * it.
 */
public final class RootLevel {
  private static final List<String> LEVELS =
      List.of("ALL", "DEBUG", "ERROR", "FATAL", "INFO", "OFF", "TRACE", "WARN");

  private static volatile @Nullable String requested;
  private static volatile @Nullable Consumer<String> log4j;

  private RootLevel() {}

  public static void set(String level) {
    String name = level.toUpperCase(Locale.ROOT);
    if (!LEVELS.contains(name)) {
      throw new IllegalArgumentException("The log level " + level + " is not one of " + LEVELS);
    }
    requested = name;
    apply();
  }

  static void onLog4jStart(Consumer<String> setter) {
    log4j = setter;
    apply();
  }

  private static void apply() {
    String level = requested;
    Consumer<String> setter = log4j;
    if (level != null && setter != null) {
      setter.accept(level);
    }
  }
}
