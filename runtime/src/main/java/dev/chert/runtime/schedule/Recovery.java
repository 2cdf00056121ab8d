package dev.chert.runtime.schedule;

import dev.chert.runtime.storage.Blocks;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Decides, for one job, which blocks to compute again after a loss, and when to give up. */
final class Recovery {
  /** A disk that loses the same rows more often than this will not keep them next time either. */
  static final int MOST_LOSSES = 3;

  private final Map<Blocks<?>, Integer> losses = new HashMap<>();

  /**
   * Discards the blocks that are known to be lost. A task finds only one at a time, so after a
   * second loss in one shuffle or cache, none of it is trusted.
   *
   * @return false if it is time to give up
   */
  <T> boolean discardLost(Blocks<T> blocks, Predicate<T> isLost) {
    if (!blocks.anyMatch(isLost)) {
      return true;
    }
    int count = losses.merge(blocks, 1, Integer::sum);
    blocks.discardAsLost(count == 1 ? isLost : block -> true);
    return count <= MOST_LOSSES;
  }
}
