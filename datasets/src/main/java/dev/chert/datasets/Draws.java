package dev.chert.datasets;

import java.util.SplittableRandom;
import java.util.StringJoiner;

/** The random values that several files are made of. */
final class Draws {
  private Draws() {}

  static String letters(SplittableRandom random, int length) {
    char[] letters = new char[length];
    for (int i = 0; i < length; i++) {
      letters[i] = (char) ('a' + random.nextInt(26));
    }
    return new String(letters);
  }

  /** Words by rank; the frequent ones are short. */
  static String[] vocabulary(SplittableRandom random, int size) {
    String[] words = new String[size];
    for (int rank = 0; rank < size; rank++) {
      words[rank] = letters(random, 2 + (int) (Math.log(rank + 1) / 2) + random.nextInt(4));
    }
    return words;
  }

  /** A log-uniform rank below {@code size}, which is Zipf's law with exponent 1. */
  static int zipf(SplittableRandom random, int size) {
    return (int) Math.pow(size, random.nextDouble()) - 1;
  }

  static String sentence(SplittableRandom random, String[] words) {
    StringJoiner line = new StringJoiner(" ");
    for (int left = 4 + random.nextInt(13); left > 0; left--) {
      line.add(words[zipf(random, words.length)]);
    }
    return line.toString();
  }

  /** Spreads small numbers over twelve digits, and keeps distinct ones distinct. */
  static long scatter(int number) {
    return number * 2_654_435_761L % 1_000_000_000_039L;
  }

  /** Columns: user, ad, cents, score. */
  static String click(SplittableRandom random, int users) {
    return scatter(random.nextInt(users))
        + ",ad-"
        + random.nextInt(1_000)
        + ","
        + random.nextInt(100_000)
        + ","
        + random.nextInt(10_000) / 100.0;
  }

  static String sortRecord(SplittableRandom random) {
    return letters(random, 10) + "\t" + letters(random, 30);
  }

  /** Half of the links go to a neighbouring page and half to a popular one. */
  static String link(SplittableRandom random, int pages) {
    int from = random.nextInt(pages);
    int to =
        random.nextBoolean()
            ? Math.floorMod((long) from + random.nextInt(-10, 11), pages)
            : zipf(random, pages);
    return from + " " + to;
  }
}
