package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes any number of doubles of a row. */
@FunctionalInterface
public interface DoubleFlatMapFunction<T extends @Nullable Object> extends Serializable {
  Iterator<Double> call(T value) throws Exception;
}
