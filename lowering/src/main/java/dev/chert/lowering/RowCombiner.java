package dev.chert.lowering;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of two rows, such as a reducer or a comparator. */
@FunctionalInterface
public interface RowCombiner extends Serializable {
  @Nullable Object apply(@Nullable Object a, @Nullable Object b) throws Exception;
}
