package dev.chert.runtime.stage;

import dev.chert.runtime.operator.Operator;
import dev.chert.runtime.operator.TaskScope;
import java.io.Serializable;

/**
 * One partition of an input. This is where other file systems and formats plug in. A source is
 * shared by all tasks that read it, so it does not change.
 */
@FunctionalInterface
public interface Source extends Serializable {
  /** Starts reading. What needs closing is handed to {@code scope}. */
  Operator open(TaskScope scope) throws Exception;

  /** What one task reads, however often it opens this partition. */
  default Source forTask(TaskScope scope) {
    return this;
  }
}
