package dev.chert.datasets;

import java.util.List;
import java.util.SplittableRandom;

/** Files whose lines are drawn in turn from one random sequence, and so by one thread. */
record Series(SplittableRandom random, List<Part> parts) {
  record Part(String name, int lines, Line line) {
    private static final int SAMPLED = 1_000;

    long estimatedBytes() {
      SplittableRandom sample = new SplittableRandom(0);
      long bytes = 0;
      for (long i = 0; i < SAMPLED; i++) {
        bytes += line.make(sample, i * lines / SAMPLED).length() + 1;
      }
      return bytes * lines / SAMPLED;
    }
  }

  /** A count that grows with the scale. */
  static int scaled(int atScaleOne, double scale) {
    return (int) Math.max(1, atScaleOne * scale);
  }
}
