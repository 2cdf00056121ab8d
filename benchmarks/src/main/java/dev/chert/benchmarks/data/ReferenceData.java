package dev.chert.benchmarks.data;

import static dev.chert.benchmarks.data.Datasets.letters;
import static dev.chert.benchmarks.data.Datasets.zipf;

import java.io.IOException;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The input of the reference jobs: four files, drawn in turn from one random sequence. */
final class ReferenceData {
  private ReferenceData() {}

  static void write(Datasets files) throws IOException {
    if (Stream.of("prose.txt", "clicks.csv", "records.txt", "points.txt").allMatch(files::has)) {
      return;
    }
    SplittableRandom random = new SplittableRandom(1);
    String[] words = Datasets.vocabulary(random, 200_000);
    int users = files.scaled(2_000_000);
    files.write("prose.txt", files.scaled(3_000_000), i -> sentence(random, words));
    files.write("clicks.csv", files.scaled(10_000_000), i -> click(random, users));
    files.write(
        "records.txt",
        files.scaled(4_000_000),
        i -> letters(random, 10) + "\t" + letters(random, 30));
    files.write(
        "points.txt",
        files.scaled(4_000_000),
        i -> random.nextInt(10_000) + " " + random.nextInt(1_000_000));
  }

  static String sentence(SplittableRandom random, String[] words) {
    StringJoiner line = new StringJoiner(" ");
    for (int left = 4 + random.nextInt(13); left > 0; left--) {
      line.add(words[zipf(random, words.length)]);
    }
    return line.toString();
  }

  /** Columns: user, ad, cents, score. */
  private static String click(SplittableRandom random, int users) {
    long user = random.nextInt(users) * 2_654_435_761L % 1_000_000_000_039L;
    return user
        + ",ad-"
        + random.nextInt(1_000)
        + ","
        + random.nextInt(100_000)
        + ","
        + random.nextInt(10_000) / 100.0;
  }
}
