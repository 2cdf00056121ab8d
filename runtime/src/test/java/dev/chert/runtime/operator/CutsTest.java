package dev.chert.runtime.operator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class CutsTest {
  private final Cuts cuts = new Cuts();

  @Test
  void rareCutsAreAllMade() {
    assertEquals(1_000, made(1_000, 1_000));
  }

  @Test
  void frequentCutsStopUntilTheRowsHaveCalmedDown() {
    assertTrue(made(100_000, 10) < 1_000);
    assertTrue(cuts.areTooMany());
    assertFalse(cuts.allowOneFor(10));
    assertTrue(cuts.allowOneFor(4_096));

    cuts.countRows(100_000);
    assertEquals(1_000, made(1_000, 1_000));
  }

  private int made(int wanted, int rowsBetween) {
    int made = 0;
    for (int i = 0; i < wanted; i++) {
      cuts.countRows(rowsBetween);
      made += cuts.areTooMany() ? 0 : 1;
      cuts.countCut();
    }
    return made;
  }
}
