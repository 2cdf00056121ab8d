package org.apache.spark.api.java.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of one argument with no result. */
@FunctionalInterface
public interface VoidFunction<T extends @Nullable Object> extends Serializable {
  void call(T value) throws Exception;
}
