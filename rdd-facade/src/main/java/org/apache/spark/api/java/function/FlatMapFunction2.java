package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes any number of rows of two arguments. */
@FunctionalInterface
public interface FlatMapFunction2<
        T1 extends @Nullable Object, T2 extends @Nullable Object, R extends @Nullable Object>
    extends Serializable {
  Iterator<R> call(T1 first, T2 second) throws Exception;
}
