package org.apache.spark.api.java.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Makes a double of a row. */
@FunctionalInterface
public interface DoubleFunction<T extends @Nullable Object> extends Serializable {
  double call(T value) throws Exception;
}
