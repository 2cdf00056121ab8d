package org.apache.spark.api.java.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Makes a row of a row. */
@FunctionalInterface
public interface MapFunction<T extends @Nullable Object, U extends @Nullable Object>
    extends Serializable {
  U call(T value) throws Exception;
}
