package org.apache.spark;

import org.jspecify.annotations.Nullable;

/** A failed job or a misused context. It is checked, but thrown undeclared, as on Spark. */
public class SparkException extends Exception implements SparkThrowable {
  private static final long serialVersionUID = 1L;

  public SparkException(String message) {
    super(message);
  }

  public SparkException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public @Nullable String getCondition() {
    return null;
  }
}
