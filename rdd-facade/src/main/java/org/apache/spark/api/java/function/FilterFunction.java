package org.apache.spark.api.java.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Says whether to keep a row. */
@FunctionalInterface
public interface FilterFunction<T extends @Nullable Object> extends Serializable {
  boolean call(T value) throws Exception;
}
