package org.apache.spark.api.java.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Makes a pair of a row. */
@FunctionalInterface
public interface PairFunction<
        T extends @Nullable Object, K extends @Nullable Object, V extends @Nullable Object>
    extends Serializable {
  Tuple2<K, V> call(T value) throws Exception;
}
