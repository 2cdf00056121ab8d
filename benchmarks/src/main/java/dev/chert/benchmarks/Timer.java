package dev.chert.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Runs jobs and prints, tab-separated: job, answer, first run's ms, median ms of the later runs.
 * Usage: {@code Timer DATA_DIR RUNS [JOB|GROUP...]}.
 */
public final class Timer {
  /** What one run of a job answered, on one line, and how long it took. */
  public record Run(String answer, long millis) {}

  private Timer() {}

  public static void main(String[] args) throws IOException {
    Path data = Path.of(args[0]);
    int runs = Integer.parseInt(args[1]);
    for (Benchmark benchmark : Catalog.select(List.of(args).subList(2, args.length))) {
      try (JavaSparkContext sc =
          new JavaSparkContext(new SparkConf().setAppName(benchmark.name()))) {
        report(benchmark.name(), benchmark.setUp().apply(sc, data), runs);
      }
    }
  }

  public static Run run(Job job) throws IOException {
    Path scratch = Files.createTempDirectory("chert-benchmark");
    try {
      long start = System.nanoTime();
      Object answer = job.run(scratch.resolve("out"));
      long millis = (System.nanoTime() - start) / 1_000_000;
      return new Run(answer instanceof Path output ? checksum(output) : answer.toString(), millis);
    } finally {
      delete(scratch);
    }
  }

  private static void report(String name, Job job, int runs) throws IOException {
    Run first = run(job);
    long[] millis = new long[runs];
    millis[0] = first.millis();
    for (int i = 1; i < runs; i++) {
      Run later = run(job);
      if (!later.answer().equals(first.answer())) {
        throw new IllegalStateException(
            name + " answered " + first.answer() + ", then " + later.answer());
      }
      millis[i] = later.millis();
    }
    Arrays.sort(millis, 1, runs);
    System.out.println(
        name + "\t" + first.answer() + "\t" + first.millis() + "\t" + millis[runs / 2]);
  }

  private static String checksum(Path output) throws IOException {
    CRC32 crc = new CRC32();
    try (Stream<Path> files = Files.list(output)) {
      for (Path file : files.sorted().toList()) {
        if (file.getFileName().toString().startsWith("part-")) {
          crc.update(Files.readAllBytes(file));
        }
      }
    }
    return Long.toString(crc.getValue());
  }

  private static void delete(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
