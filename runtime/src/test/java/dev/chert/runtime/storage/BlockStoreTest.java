package dev.chert.runtime.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A block here is just its size. */
class BlockStoreTest {
  private final BlockStore store = new BlockStore(800);
  private final List<Long> freed = new ArrayList<>();

  @Test
  void growthPromptsTheCollectorToFindGarbage() {
    holding(this, 1);
    holding(new Object(), 500);
    store.tidy();
    assertEquals(List.of(500L), freed);
  }

  @Test
  void aShortageTakesGarbageThenTheOldestAndNeverWhatIsInUse() {
    Blocks<Long> pinned = holding(this, 1);
    pinned.pin();
    holding(this, 2).markIrreplaceable();
    holding(this, 3);
    holding(this, 4);
    holding(new Object(), 5);
    for (int i = 0; i < 3; i++) {
      assertTrue(store.reclaim());
    }
    assertFalse(store.reclaim());
    pinned.drop();
    assertEquals(List.of(5L, 3L, 4L), freed);
    pinned.unpin();
    store.close();
    assertEquals(List.of(5L, 3L, 4L, 1L, 2L), freed);
  }

  private Blocks<Long> holding(Object owner, long bytes) {
    Blocks<Long> blocks = store.create(owner, Long::longValue, freed::add);
    blocks.put(0, bytes);
    return blocks;
  }
}
