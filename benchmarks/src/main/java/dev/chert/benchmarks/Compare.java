package dev.chert.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chert.benchmarks.data.Datasets;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs each job on Spark and then on Chert, in fresh JVMs, and prints how their times compare. */
public final class Compare {
  private static final String USAGE =
      """
      Usage: benchmarks/compare [OPTION...] [JOB|GROUP...]
        --scale S     size of the generated input (default 1, about 2 GB)
        --runs N      runs of each job; the median of all but the first counts (default 4)
        --threads N   threads of both engines (default 2)
        --heap SIZE   heap of both engines (default 6g)
      Exits with 1 if a job fails or the answers differ. The groups and their jobs:""";
  private static final String ROW = "%-20s %10s %10s %8s %12s %12s%n";

  private record Result(String answer, long firstMillis, long warmMillis) {}

  private final Engines engines = new Engines(Path.of(System.getProperty("chert.root")));
  private final Map<String, String> options =
      new HashMap<>(Map.of("--scale", "1", "--runs", "4", "--threads", "2", "--heap", "6g"));

  private Compare() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    try {
      System.exit(new Compare().run(args) ? 0 : 1);
    } catch (IllegalArgumentException e) {
      System.err.println("compare: " + e.getMessage() + "\n" + usage());
      System.exit(2);
    }
  }

  private boolean run(String[] args) throws IOException, InterruptedException {
    List<String> names = new ArrayList<>();
    for (Iterator<String> rest = List.of(args).iterator(); rest.hasNext(); ) {
      String argument = rest.next();
      if (argument.equals("--help")) {
        System.out.println(usage());
        return true;
      } else if (options.containsKey(argument) && rest.hasNext()) {
        options.put(argument, rest.next());
      } else {
        names.add(argument);
      }
    }
    List<Benchmark> benchmarks = Catalog.select(names);
    double scale = Double.parseDouble(option("--scale"));
    if (!(scale > 0) || Integer.parseInt(option("--runs")) < 1) {
      throw new IllegalArgumentException("--scale and --runs must be positive");
    }
    Path data = engines.root().resolve("benchmarks/target/data-" + scale);
    Datasets.writeMissing(data, scale);
    return compare(benchmarks, data);
  }

  private boolean compare(List<Benchmark> benchmarks, Path data)
      throws IOException, InterruptedException {
    System.out.printf(ROW, "job", "Spark ms", "Chert ms", "ratio", "Spark first", "Chert first");
    Map<String, List<Double>> ratios = new LinkedHashMap<>();
    boolean agreed = true;
    for (Benchmark benchmark : benchmarks) {
      Result spark =
          time(engines.spark(option("--heap"), arguments(benchmark, data, benchmark.kryo())));
      Result chert = time(engines.chert(option("--heap"), arguments(benchmark, data, false)));
      if (spark == null || chert == null) {
        System.out.println(benchmark.name() + " FAILED on " + (spark == null ? "Spark" : "Chert"));
        agreed = false;
      } else if (!spark.answer().equals(chert.answer())) {
        System.out.printf(
            "%s DIFFERS%n  Spark: %s%n  Chert: %s%n",
            benchmark.name(), spark.answer(), chert.answer());
        agreed = false;
      } else {
        double ratio = (double) Math.max(1, spark.warmMillis()) / Math.max(1, chert.warmMillis());
        ratios.computeIfAbsent(benchmark.group(), group -> new ArrayList<>()).add(ratio);
        System.out.printf(
            ROW,
            benchmark.name(),
            spark.warmMillis(),
            chert.warmMillis(),
            times(ratio),
            spark.firstMillis(),
            chert.firstMillis());
      }
    }
    ratios.forEach(Compare::summarize);
    return agreed;
  }

  private List<String> arguments(Benchmark benchmark, Path data, boolean kryo) {
    return List.of(
        "--master",
        "local[" + option("--threads") + "]",
        "--conf",
        "spark.serializer=org.apache.spark.serializer."
            + (kryo ? "KryoSerializer" : "JavaSerializer"),
        "--class",
        Timer.class.getName(),
        engines.benchmarksJar().toString(),
        data.toString(),
        option("--runs"),
        benchmark.name());
  }

  /** Null if the job failed; the engine has then said why on stderr. */
  private static @Nullable Result time(ProcessBuilder engine)
      throws IOException, InterruptedException {
    Process process = engine.redirectError(Redirect.INHERIT).start();
    String[] fields =
        new String(process.getInputStream().readAllBytes(), UTF_8).strip().split("\t");
    return process.waitFor() == 0
        ? new Result(fields[1], Long.parseLong(fields[2]), Long.parseLong(fields[3]))
        : null;
  }

  private static void summarize(String group, List<Double> ratios) {
    double mean = Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
    System.out.printf(
        "%s: geometric mean %s, lowest %s, jobs %d%n",
        group, times(mean), times(Collections.min(ratios)), ratios.size());
  }

  private static String times(double ratio) {
    return String.format(Locale.ROOT, "%.2fx", ratio);
  }

  private String option(String name) {
    return Objects.requireNonNull(options.get(name));
  }

  private static String usage() {
    Map<String, StringJoiner> groups = new LinkedHashMap<>();
    for (Benchmark benchmark : Catalog.all()) {
      groups
          .computeIfAbsent(
              benchmark.group(), group -> new StringJoiner(" ", "\n  " + group + ": ", ""))
          .add(benchmark.name());
    }
    return groups.values().stream()
        .map(StringJoiner::toString)
        .collect(Collectors.joining("", USAGE, ""));
  }
}
