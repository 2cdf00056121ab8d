package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes a partition of a partition. */
@FunctionalInterface
public interface MapPartitionsFunction<T extends @Nullable Object, U extends @Nullable Object>
    extends Serializable {
  Iterator<U> call(Iterator<T> rows) throws Exception;
}
