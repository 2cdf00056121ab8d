package dev.chert.facade.logging;

import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLoggerFactory;
import org.slf4j.helpers.NOP_FallbackServiceProvider;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * Stands in for the class path's SLF4J provider until someone other than Arrow needs it. Arrow asks
 * for loggers as it starts, which would start Log4j for a program that never logs.
 */
public final class DeferredSlf4jProvider implements SLF4JServiceProvider {
  private volatile @Nullable SLF4JServiceProvider real;

  @Override
  public ILoggerFactory getLoggerFactory() {
    return canWait() ? new NOPLoggerFactory() : real().getLoggerFactory();
  }

  @Override
  public IMarkerFactory getMarkerFactory() {
    return real().getMarkerFactory();
  }

  /** SLF4J takes null to mean "ask again when the MDC is first used". */
  @Override
  public @Nullable MDCAdapter getMDCAdapter() {
    return canWait() ? null : real().getMDCAdapter();
  }

  @Override
  public String getRequestedApiVersion() {
    return "2.0.99";
  }

  @Override
  public void initialize() {}

  private boolean canWait() {
    return real == null
        && StackWalker.getInstance()
            .walk(frames -> frames.anyMatch(DeferredSlf4jProvider::isStartUp));
  }

  private static boolean isStartUp(StackWalker.StackFrame frame) {
    return frame.getClassName().startsWith("org.apache.arrow.memory.")
        || frame.getClassName().equals(Slf4jStart.class.getName());
  }

  private synchronized SLF4JServiceProvider real() {
    SLF4JServiceProvider provider = real;
    if (provider == null) {
      provider =
          ServiceLoader.load(SLF4JServiceProvider.class, LoggerFactory.class.getClassLoader())
              .findFirst()
              .orElseGet(NOP_FallbackServiceProvider::new);
      provider.initialize();
      real = provider;
    }
    return provider;
  }
}
