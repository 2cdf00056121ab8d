package dev.chert.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chert.benchmarks.Benchmark;
import dev.chert.benchmarks.Catalog;
import dev.chert.benchmarks.Timer;
import dev.chert.examples.AverageByKey;
import dev.chert.examples.Joins;
import dev.chert.examples.KMeans;
import dev.chert.examples.PageRank;
import dev.chert.examples.Sampling;
import dev.chert.examples.SecondarySort;
import dev.chert.examples.WordRank;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * A Spark program that runs the conformance programs and saves what each prints as OUT_DIR/NAME.
 * Usage: {@code Suite DATA_DIR OUT_DIR NAME_REGEX FIRST_SEED SEEDS}.
 */
public final class Suite {
  /** Marks an exception that a program did not expect. */
  static final String CRASHED = "CRASHED ";

  /** If this system property is true, the programs share the context that is running. */
  static final String ONE_CONTEXT = "conformance.oneContext";

  private static final int SEEDS_PER_PROGRAM = 25;

  private interface Program {
    void run() throws Exception;
  }

  private interface ContextProgram {
    void run(JavaSparkContext sc) throws Exception;
  }

  private final Map<String, Program> programs = new LinkedHashMap<>();
  private final Path data;

  private Suite(Path data) {
    this.data = data;
  }

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Suite suite = new Suite(Path.of(args[0]));
    suite.addExamples();
    suite.addBenchmarks();
    suite.addContract();
    suite.addScala();
    suite.addRandomPipelines(Integer.parseInt(args[3]), Integer.parseInt(args[4]));
    suite.addIdentities();
    suite.run(Files.createDirectories(Path.of(args[1])), Pattern.compile(args[2]));
  }

  private void addExamples() {
    String[] none = {};
    programs.put(
        "example-word-rank",
        () -> WordRank.main(new String[] {data.resolve("LICENSE").toString()}));
    programs.put("example-average-by-key", () -> AverageByKey.main(none));
    programs.put("example-secondary-sort", () -> SecondarySort.main(none));
    programs.put("example-joins", () -> Joins.main(none));
    programs.put("example-sampling", () -> Sampling.main(none));
    programs.put("example-page-rank", () -> PageRank.main(none));
    programs.put("example-k-means", () -> KMeans.main(none));
  }

  private void addBenchmarks() {
    for (Benchmark benchmark : Catalog.all()) {
      add(
          benchmark.group() + "-" + benchmark.name(),
          sc -> System.out.println(Timer.run(benchmark.setUp().apply(sc, data)).answer()));
    }
  }

  private void addContract() {
    add("contract-partitions", Partitions::run);
    add("contract-stateful-partitioners", Partitioners::run);
    add("contract-key-order", KeyOrder::run);
    add("contract-colliding-keys", KeyOrder::collisions);
    add("contract-full-ranking", sc -> KeyOrder.ranking(sc, data.resolve("LICENSE")));
    add("contract-key-equality", KeyEquality::run);
    add("contract-folds", Folds::run);
    add("contract-sorting", Sorting::run);
    add("contract-comparators-that-write", OddComparators::changingRows);
    add("contract-ties", Ties::run);
    add("contract-odd-comparators", OddComparators::run);
    add("contract-products", Products::run);
    add("contract-cached-products", Products::changingACache);
    add("contract-changes-on-rare-paths", RarePaths::run);
    add("contract-library-values", LibraryValues::run);
    add("contract-changes-after-sort", LateChanges::run);
    add("contract-cached-objects", CachedObjects::run);
    add("contract-changes-by-initializers", Initialization::run);
    add("contract-sampling", Samples::run);
    add("contract-repeats", Repeats::run);
    add("contract-cached-repeats", Repeats::fromCaches);
    add("contract-sharing", Sharing::run);
    add("contract-exceptions", Failures::run);
    add("contract-text-input", sc -> TextFiles.read(sc, data.resolve("odd")));
    add(
        "contract-text-output",
        sc -> TextFiles.write(sc, Files.createTempDirectory(data, "output")));
    // These fix their own master, so that a run on one thread keeps the default parallelism.
    programs.put(
        "contract-default-partitioner",
        () -> inContext(twoThreads().remove("spark.default.parallelism"), Partitions::defaults));
    programs.put(
        "contract-kryo",
        () ->
            inContext(
                twoThreads().set("spark.serializer", "org.apache.spark.serializer.KryoSerializer"),
                Sharing::kryo));
    programs.put(
        "contract-kryo-forms",
        () ->
            inContext(
                twoThreads()
                    .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                    .set("spark.kryo.registrator", KryoForms.class.getName()),
                KryoForms::run));
  }

  /** By name, because Scala is compiled after Java. */
  private void addScala() throws ReflectiveOperationException {
    Class<?> type = Class.forName(Suite.class.getPackageName() + ".ScalaPrograms");
    @SuppressWarnings("unchecked") // It is declared so.
    var scala = (Function<Path, Map<String, Runnable>>) type.getConstructor().newInstance();
    scala.apply(data).forEach((name, program) -> programs.put(name, program::run));
  }

  /** By name and last, or Chert would find its {@code ==} and cache the others' rows as objects. */
  private void addIdentities() throws ReflectiveOperationException {
    Class<?> type = Class.forName(Suite.class.getPackageName() + ".Identities");
    @SuppressWarnings("unchecked") // It is declared so.
    var program = (Consumer<JavaSparkContext>) type.getConstructor().newInstance();
    add("contract-identities", program::accept);
  }

  private void addRandomPipelines(int firstSeed, int seeds) {
    for (int start = firstSeed; start < firstSeed + seeds; start += SEEDS_PER_PROGRAM) {
      int from = start;
      int to = Math.min(start + SEEDS_PER_PROGRAM, firstSeed + seeds);
      add(
          "random-" + from,
          sc -> IntStream.range(from, to).forEach(seed -> RandomPipeline.run(sc, seed)));
    }
  }

  private void add(String name, ContextProgram program) {
    programs.put(
        name,
        Boolean.getBoolean(ONE_CONTEXT)
            ? () -> program.run(new JavaSparkContext(SparkContext.getOrCreate()))
            : () -> inContext(new SparkConf(), program));
  }

  private static SparkConf twoThreads() {
    return new SparkConf().setMaster("local[2]");
  }

  private static void inContext(SparkConf conf, ContextProgram program) throws Exception {
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      program.run(sc);
    }
  }

  private void run(Path outputs, Pattern selected) throws IOException {
    PrintStream stdout = System.out;
    for (Map.Entry<String, Program> program : programs.entrySet()) {
      if (selected.matcher(program.getKey()).find()) {
        try (PrintStream out = new PrintStream(outputs.resolve(program.getKey()).toFile(), UTF_8)) {
          System.setOut(out);
          runOne(program.getValue());
        } finally {
          System.setOut(stdout);
        }
      }
    }
  }

  private static void runOne(Program program) {
    try {
      program.run();
    } catch (Exception | LinkageError | StackOverflowError e) {
      e.printStackTrace();
      System.out.println(CRASHED + e);
    }
  }
}
