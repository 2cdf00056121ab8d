package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Consumes a partition. */
@FunctionalInterface
public interface ForeachPartitionFunction<T extends @Nullable Object> extends Serializable {
  void call(Iterator<T> rows) throws Exception;
}
