package org.apache.spark.api.java.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of two arguments. */
@FunctionalInterface
public interface Function2<
        T1 extends @Nullable Object, T2 extends @Nullable Object, R extends @Nullable Object>
    extends Serializable {
  R call(T1 first, T2 second) throws Exception;
}
