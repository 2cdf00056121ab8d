package dev.chert.vector.column;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chert.memory.Budget;
import dev.chert.memory.Region;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IntsTest {
  @Test
  void floorModIsTheJdks() {
    SplittableRandom random = new SplittableRandom(1);
    int[] values =
        IntStream.concat(
                IntStream.of(0, 1, -1, Integer.MIN_VALUE, Integer.MAX_VALUE), random.ints(500))
            .toArray();
    try (Budget budget = new Budget(1 << 20);
        Region region = new Region(budget)) {
      Ints ints = new Ints(region, values.length);
      for (int divisor :
          IntStream.concat(IntStream.range(1, 70), random.ints(70, 1, Integer.MAX_VALUE))
              .toArray()) {
        IntStream.range(0, values.length).forEach(i -> ints.set(i, values[i]));
        ints.floorMod(values.length, divisor);
        for (int i = 0; i < values.length; i++) {
          assertEquals(Math.floorMod(values[i], divisor), ints.get(i));
        }
      }
    }
  }
}
