package org.apache.spark.network.util;

import org.apache.commons.lang3.exception.ExceptionUtils;

/** Stands in for an internal class that Spark's Java suites call. */
public final class JavaUtils {
  private JavaUtils() {}

  public static String stackTraceToString(Throwable failure) {
    return ExceptionUtils.getStackTrace(failure);
  }
}
