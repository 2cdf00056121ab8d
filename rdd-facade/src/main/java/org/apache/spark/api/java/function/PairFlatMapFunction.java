package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Makes any number of pairs of a row. */
@FunctionalInterface
public interface PairFlatMapFunction<
        T extends @Nullable Object, K extends @Nullable Object, V extends @Nullable Object>
    extends Serializable {
  Iterator<Tuple2<K, V>> call(T value) throws Exception;
}
