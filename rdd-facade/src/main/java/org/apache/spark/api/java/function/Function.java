package org.apache.spark.api.java.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of one argument. */
@FunctionalInterface
public interface Function<T1 extends @Nullable Object, R extends @Nullable Object>
    extends Serializable {
  R call(T1 value) throws Exception;
}
