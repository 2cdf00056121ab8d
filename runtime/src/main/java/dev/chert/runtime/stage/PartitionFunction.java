package dev.chert.runtime.stage;

import dev.chert.lowering.RowFunction;
import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one partition into others. */
@FunctionalInterface
public interface PartitionFunction extends Serializable {
  Iterator<?> apply(int partition, Iterator<@Nullable Object> rows) throws Exception;

  /** For one partition, as a function from an Iterator to an Iterator. */
  @SuppressWarnings({"unchecked", "NullAway"}) // It is only ever given a partition's iterator.
  default RowFunction at(int partition) {
    return rows -> apply(partition, (Iterator<@Nullable Object>) rows);
  }
}
