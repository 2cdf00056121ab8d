package dev.chert.facade.logging;

import org.slf4j.LoggerFactory;

/** Starts SLF4J on the {@link DeferredSlf4jProvider}. */
public final class Slf4jStart {
  private static final String PROVIDER = "slf4j.provider";
  private static final String VERBOSITY = "slf4j.internal.verbosity";

  private Slf4jStart() {}

  /** Has no effect if SLF4J has started already, or if the user has named a provider. */
  public static synchronized void deferProvider() {
    if (System.getProperty(PROVIDER) != null) {
      return;
    }
    // By name, since the class cannot load beside the SLF4J 1.7 that a program's pom may ask for.
    System.setProperty(PROVIDER, Slf4jStart.class.getPackageName() + ".DeferredSlf4jProvider");
    boolean silenced = System.getProperties().putIfAbsent(VERBOSITY, "WARN") == null;
    try {
      LoggerFactory.getILoggerFactory();
    } finally {
      System.clearProperty(PROVIDER);
      if (silenced) {
        System.clearProperty(VERBOSITY);
      }
    }
  }
}
