package dev.chert.datasets;

import static dev.chert.datasets.Series.scaled;

import dev.chert.datasets.Series.Part;
import java.util.List;
import java.util.SplittableRandom;

/** The input of the reference jobs. Their published answers depend on every draw made here. */
final class ReferenceData {
  static final int VOCABULARY = 200_000;

  private ReferenceData() {}

  static Series series(double scale) {
    SplittableRandom sequence = new SplittableRandom(1);
    String[] words = Draws.vocabulary(sequence, VOCABULARY);
    int users = scaled(2_000_000, scale);
    return new Series(
        sequence,
        List.of(
            new Part(
                "prose.txt",
                scaled(3_000_000, scale),
                (random, i) -> Draws.sentence(random, words)),
            new Part(
                "clicks.csv", scaled(10_000_000, scale), (random, i) -> Draws.click(random, users)),
            new Part(
                "records.txt", scaled(4_000_000, scale), (random, i) -> Draws.sortRecord(random)),
            new Part(
                "points.txt",
                scaled(4_000_000, scale),
                (random, i) -> random.nextInt(10_000) + " " + random.nextInt(1_000_000))));
  }
}
