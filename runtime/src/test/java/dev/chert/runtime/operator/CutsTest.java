package dev.chert.runtime.operator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class CutsTest {
  private final Cuts cuts = new Cuts();

  @Test
  void rareCutsAreAllMade() {
    assertEquals(1_000, made(1_000, 10_000));
  }

  @Test
  void frequentCutsStopUntilTheRowsHaveCalmedDown() {
    assertTrue(made(100_000, 100) < 2_000);
    assertTrue(cuts.areTooMany());

    cuts.countRows(1_000_000);
    assertEquals(1_000, made(1_000, 10_000));
  }

  private int made(int wanted, int rowsBetween) {
    int made = 0;
    for (int i = 0; i < wanted; i++) {
      cuts.countRows(rowsBetween);
      made += cuts.areTooMany() ? 0 : 1;
      cuts.countCut(Cuts.ROWS_PER_CUT);
    }
    return made;
  }
}
