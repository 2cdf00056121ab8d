package dev.chert.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RegionTest {
  private final Budget budget = new Budget(8 << 20);
  private final Region region = new Region(budget);

  @AfterEach
  void nothingLeaks() {
    region.close();
    assertEquals(0, budget.used());
    budget.close();
  }

  @Test
  void aDetachedRegionOutlivesItsParent() {
    region.nested().allocate(1000);
    try (Region kept = region.nested()) {
      long capacity = kept.allocate(5000).capacity();
      kept.detach();
      region.close();
      assertEquals(capacity + Budget.PADDING, budget.used());
    }
  }

  @Test
  void aRefusalChangesNothing() {
    Buffer most = region.allocate(6 << 20);
    long used = budget.used();
    assertThrows(BudgetExceededException.class, () -> region.allocate(3 << 20));
    assertEquals(used, budget.used());
    region.free(most);
    assertTrue(region.allocate(3 << 20).capacity() >= 3 << 20);
  }

  @Test
  void piecesOfAnArenaDoNotOverlap() {
    Arena arena = new Arena(region);
    long[] pieces = new long[3000];
    for (int i = 0; i < pieces.length; i++) {
      pieces[i] = arena.allocate(4 + i);
      Raw.zero(pieces[i], 4 + i);
      Raw.putInt(pieces[i] + i, i);
    }
    for (int i = 0; i < pieces.length; i++) {
      assertEquals(i, Raw.getInt(pieces[i] + i));
    }
  }

  @Test
  void aByteBufferSharesTheMemory() {
    long address = region.allocate(16).address();
    Raw.asByteBuffer(address, 16).put(15, (byte) 7);
    assertEquals(7, Raw.getByte(address + 15));
  }
}
