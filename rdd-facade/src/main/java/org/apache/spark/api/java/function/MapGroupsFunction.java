package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes a row of a key and its values. */
@FunctionalInterface
public interface MapGroupsFunction<
        K extends @Nullable Object, V extends @Nullable Object, R extends @Nullable Object>
    extends Serializable {
  R call(K key, Iterator<V> values) throws Exception;
}
