package dev.chert.runtime.stage;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the partitions of one index, from several inputs, into one. */
@FunctionalInterface
public interface ZipFunction extends Serializable {
  Iterator<?> apply(List<Iterator<@Nullable Object>> inputs) throws Exception;
}
