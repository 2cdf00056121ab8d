package org.apache.spark;

import org.jspecify.annotations.Nullable;

/** An exception that may carry the name of its condition, such as {@code EMPTY_COLLECTION}. */
public interface SparkThrowable {
  @Nullable String getCondition();

  default @Nullable String getErrorClass() {
    return getCondition();
  }
}
