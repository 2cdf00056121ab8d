package org.apache.spark;

import org.jspecify.annotations.Nullable;

/** An action that has no answer, such as the first row of an empty RDD. */
public class SparkUnsupportedOperationException extends UnsupportedOperationException
    implements SparkThrowable {
  private static final long serialVersionUID = 1L;

  public SparkUnsupportedOperationException(String message) {
    super(message);
  }

  @Override
  public @Nullable String getCondition() {
    return null;
  }
}
