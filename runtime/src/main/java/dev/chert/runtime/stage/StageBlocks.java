package dev.chert.runtime.stage;

import dev.chert.runtime.operator.MapOutput;
import dev.chert.runtime.operator.StoredRows;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The data behind a stage's entries, by position. A task asks only for what it reads. */
public interface StageBlocks {
  Source source(int entry, int partition);

  /**
   * Those that have rows for the partition, in map order. Null if a map output has been discarded
   * as lost.
   */
  @Nullable List<MapOutput> mapOutputs(int entry, int partition);

  /**
   * Of several tasks that miss one partition, one computes it and the others wait. Rows that are
   * not complete are not kept, and the caller closes them.
   */
  StoredRows cached(int entry, int partition, Supplier<StoredRows> compute)
      throws InterruptedException;

  /** Takes back rows that {@link #cached} computed. */
  void uncache(int entry, int partition, StoredRows rows);

  /** Hands over the copy that range sampling left, if it is still there. The caller closes it. */
  @Nullable MapOutput takeSampled(int entry, int partition);
}
