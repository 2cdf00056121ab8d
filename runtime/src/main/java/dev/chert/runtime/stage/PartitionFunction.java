package dev.chert.runtime.stage;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one partition into others. */
@FunctionalInterface
public interface PartitionFunction extends Serializable {
  Iterator<?> apply(int partition, Iterator<@Nullable Object> rows) throws Exception;
}
