package dev.chert.runtime.operator;

import org.jspecify.annotations.Nullable;

/**
 * One task's rows, in order, pulled by one thread. Its memory is freed with the {@link TaskScope}.
 */
public interface Operator {
  /**
   * Returns the next rows, or null at the end. They are valid until the next call, and objects must
   * be read to their end before it. Columns stop short of a row that throws.
   */
  @Nullable Rows next(Demand demand);
}
