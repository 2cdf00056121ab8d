package dev.chert.facade.logging;

import java.net.URI;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.ConfigurationFactory;
import org.apache.logging.log4j.core.config.ConfigurationSource;
import org.apache.logging.log4j.core.config.DefaultConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Sends logs to stderr when the program has no Log4j configuration; Log4j's own default writes to
 * stdout. A plain {@code log4j2.xml} in Chert's jar could hide the program's.
 */
public final class FallbackLog4jConfiguration extends ConfigurationFactory {
  private static final URI FALLBACK = URI.create("classpath:dev/chert/facade/logging/fallback.xml");

  private boolean searching;

  @Override
  protected String[] getSupportedTypes() {
    return new String[] {"*"};
  }

  /** Log4j asks here first, so this lets its usual search run and replaces only an empty result. */
  @Override
  public synchronized @Nullable Configuration getConfiguration(
      LoggerContext context, String name, @Nullable URI location) {
    if (searching) {
      return null;
    }
    followRootLevel(context);
    searching = true;
    try {
      Configuration found = getInstance().getConfiguration(context, name, location);
      return found instanceof DefaultConfiguration
          ? getInstance().getConfiguration(context, name, FALLBACK)
          : found;
    } finally {
      searching = false;
    }
  }

  /** Leaves a named file to the factory for its format. */
  @Override
  public @Nullable Configuration getConfiguration(
      LoggerContext context, ConfigurationSource source) {
    followRootLevel(context);
    return null;
  }

  private static void followRootLevel(@Nullable LoggerContext context) {
    if (context == null || context.putObjectIfAbsent(RootLevel.class.getName(), true) != null) {
      return;
    }
    context.addPropertyChangeListener(
        event -> {
          // updateLoggers announces the same configuration again.
          if (event.getOldValue() != event.getNewValue()) {
            RootLevel.onLog4jStart(
                level -> {
                  context.getConfiguration().getRootLogger().setLevel(Level.valueOf(level));
                  context.updateLoggers();
                });
          }
        });
  }
}
