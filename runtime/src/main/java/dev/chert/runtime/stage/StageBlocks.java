package dev.chert.runtime.stage;

import dev.chert.runtime.operator.MapOutput;
import dev.chert.runtime.operator.StoredRows;
import dev.chert.runtime.operator.TaskScope;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The data behind a stage's entries, by position. A task asks only for what it reads. */
public interface StageBlocks {
  Source source(int entry, int partition);

  /** Those that have rows for the partition, in map order. */
  List<MapOutput> mapOutputs(int entry, int partition);

  /**
   * Of several tasks that miss one partition, one computes it and the others wait. If the cache is
   * full, the rows last only as long as {@code scope}.
   */
  StoredRows cached(int entry, int partition, TaskScope scope, Supplier<StoredRows> compute)
      throws InterruptedException;

  /** Hands over the copy that range sampling left, if it is still there. The caller closes it. */
  @Nullable MapOutput takeSampled(int entry, int partition);
}
