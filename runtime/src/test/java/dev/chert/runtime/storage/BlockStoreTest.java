package dev.chert.runtime.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
  void nothingIsFreedWhileItIsPinned() {
    Blocks<Long> blocks = holding(this, 1);
    blocks.put(1, 2L);
    blocks.pin();
    blocks.discardAsLost(bytes -> bytes == 2);
    assertEquals(Set.of(1), blocks.lost());
    blocks.drop();
    assertEquals(List.of(), freed);
    blocks.unpin();
    assertEquals(List.of(2L, 1L), freed);
  }

  private Blocks<Long> holding(Object owner, long bytes) {
    Blocks<Long> blocks = store.create(owner, Long::longValue, freed::add);
    blocks.put(0, bytes);
    return blocks;
  }
}
