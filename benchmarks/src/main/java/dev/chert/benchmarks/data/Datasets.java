package dev.chert.benchmarks.data;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.SplittableRandom;
import java.util.function.LongFunction;

/** Writes the benchmarks' input. Usage: {@code Datasets DIR [SCALE]}. */
public final class Datasets {
  private final Path directory;
  private final double scale;

  private Datasets(Path directory, double scale) {
    this.directory = directory;
    this.scale = scale;
  }

  public static void main(String[] args) throws IOException {
    writeMissing(Path.of(args[0]), args.length > 1 ? Double.parseDouble(args[1]) : 1);
  }

  /** Keeps the files that {@code directory} already has, so give each scale its own. */
  public static void writeMissing(Path directory, double scale) throws IOException {
    Datasets files = new Datasets(Files.createDirectories(directory), scale);
    ReferenceData.write(files);
    FieldData.write(files);
  }

  /** A count that grows with the scale. */
  int scaled(int atScaleOne) {
    return (int) Math.max(1, Math.min(Integer.MAX_VALUE, atScaleOne * scale));
  }

  boolean has(String name) {
    return Files.exists(directory.resolve(name));
  }

  /** Writes a file under another name first, so that an interrupted run leaves no short file. */
  void write(String name, long lines, LongFunction<String> line) throws IOException {
    Path partial = directory.resolve("_" + name);
    try (Writer out = Files.newBufferedWriter(partial)) {
      for (long i = 0; i < lines; i++) {
        out.write(line.apply(i));
        out.write('\n');
      }
    }
    Files.move(partial, directory.resolve(name), StandardCopyOption.ATOMIC_MOVE);
  }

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
}
