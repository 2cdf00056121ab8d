package dev.chert.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Runs jobs and prints a {@link Timing} for each. Usage: {@code Timer DATA_DIR RUNS[,SECONDS]
 * [JOB|GROUP...]}.
 */
public final class Timer {
  /** What one run of a job answered, and what it took. */
  public record Run(String answer, double millis, long gcMillis, long peakBytes) {
    /** On a cluster, Spark adds fractions up in another order each time. */
    Run rounded() {
      String shorter =
          Pattern.compile("\\d+\\.\\d+")
              .matcher(answer)
              .replaceAll(
                  number -> new BigDecimal(number.group(), new MathContext(9)).toPlainString());
      return new Run(shorter, millis, gcMillis, peakBytes);
    }
  }

  /** Names a group whose other jobs run first, so that the JIT compiler has seen other code. */
  public static final String AFTER = "spark.bench.after";

  private Timer() {}

  public static void main(String[] args) throws IOException {
    Path data = Path.of(args[0]);
    List<String> names = List.of(args).subList(2, args.length);
    List<Benchmark> timed = select(names);
    String earlier = new SparkConf().get(AFTER, "");
    for (Benchmark other : earlier.isEmpty() ? List.<Benchmark>of() : select(List.of(earlier))) {
      if (timed.stream().noneMatch(job -> job.name().equals(other.name()))) {
        try (JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName(other.name()))) {
          run(other.setUp().apply(sc, data));
        }
      }
    }
    for (Benchmark benchmark : timed) {
      try (JavaSparkContext sc =
          new JavaSparkContext(new SparkConf().setAppName(benchmark.name()))) {
        Job job = benchmark.setUp().apply(sc, data);
        print(
            benchmark.name(),
            Repeats.parse(args[1]).time(() -> sc.isLocal() ? run(job) : run(job).rounded()));
      }
    }
  }

  private static List<Benchmark> select(List<String> names) {
    return Catalog.select(Catalog.timed(), names, job -> List.of(job.name(), job.group()));
  }

  public static Run run(Job job) throws IOException {
    try (Scratch scratch = Scratch.create()) {
      long gcBefore = Usage.gcMillis();
      long start = System.nanoTime();
      Object answer = job.run(scratch.output());
      double millis = millisSince(start);
      long gcMillis = Usage.gcMillis() - gcBefore;
      String shown = String.valueOf(answer instanceof Path ? scratch.checksum() : answer);
      return new Run(shown, millis, gcMillis, Usage.peakBytes());
    }
  }

  /** To the microsecond. */
  public static double millisSince(long nanoTime) {
    long micros = (System.nanoTime() - nanoTime) / 1_000;
    return micros / 1_000.0;
  }

  /** Writes UTF-8 whatever the locale, so that answers differ wherever their characters do. */
  public static void print(String job, Timing timing) {
    System.out.writeBytes((timing.toLine(job) + "\n").getBytes(UTF_8));
    System.out.flush();
  }
}
