package dev.chert.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.chert.benchmarks.LoopbackCluster;
import dev.chert.datasets.Datasets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs programs on a standalone Spark cluster of two workers, and compares with Chert in one JVM.
 * {@code -Dconformance.only=REGEX} and {@code -Dconformance.seeds} choose more of the {@link
 * Suite}.
 */
class ClusterIT {
  /** These take a master of their own, or set static fields and expect tasks to see it. */
  private static final String LEFT_OUT =
      "contract-(default|kryo|changes-(after|by))|scala-(contexts|word-rank)";

  /** A task that reads a cache from another executor gets copies, as on Spark. */
  private static final String ONE_EXECUTOR = "contract-(cached-|identities)";

  private static final String OWN_CONTEXT =
      "example|scala-(secondary-sort|folds|page-rank|log-analysis|kryo)";

  /** The exceptions end by stopping the context, and a new one costs two new executors. */
  private static final String SHORT_RUN =
      "reference|random|scala-row-kinds|contract-(?!exceptions|key-order|text-input)";

  /** These count calls in a static field, of which each JVM has its own. */
  private static final String STATIC_COUNTS = "calls, .*";

  private static final List<String> EMBEDDED = List.of("--master", "local[2,4]");
  private static final Differences DIFFERENCES = new Differences("one JVM", "cluster");

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  static Path work;

  private static LoopbackCluster cluster;
  private static Path data;

  @BeforeAll
  static void startCluster() throws Exception {
    cluster = LoopbackCluster.start(Checkout.ENGINES, 2, 512 << 20);
    data = work.resolve("data");
    Datasets.writeMissing(data, 0.005);
    TextFiles.prepare(data.resolve("odd"));
    Files.copy(Checkout.ROOT.resolve("LICENSE"), data.resolve("LICENSE"));
  }

  @AfterAll
  static void stopCluster() throws Exception {
    cluster.close();
  }

  @Test
  void answersAsEmbeddedAlthoughExecutorsDie() throws Exception {
    Path embedded = Files.createDirectory(work.resolve("embedded"));
    Path distributed = Files.createDirectory(work.resolve("distributed"));

    String expected = runDistributed(EMBEDDED, embedded);
    assertFalse(expected.contains(Suite.CRASHED), expected);
    assertEquals(expected, runDistributed(cluster.options(), distributed));

    List<String> marks =
        Checkout.list(distributed).stream().map(file -> file.getFileName().toString()).toList();
    assertEquals(2, marks.stream().filter(mark -> mark.startsWith("jvm-")).count(), "" + marks);
    assertEquals(3, marks.stream().filter(mark -> mark.startsWith("killed-")).count(), "" + marks);
    assertTrue(marks.contains("damaged"), "" + marks);
    assertSameOutputs(embedded, distributed);
  }

  @Test
  void cachesKeepTheirObjectsWithinAnExecutor() throws Exception {
    assertSameOn(1, ONE_EXECUTOR);
  }

  @Test
  @EnabledIfSystemProperty(named = "conformance.only", matches = ".*")
  void programsStartContextsOfTheirOwn() throws Exception {
    assertSameOn(2, OWN_CONTEXT);
  }

  @Test
  void explainsAndUsesKryoOnALocalCluster() throws Exception {
    List<String> arguments =
        List.of(
            "--explain",
            "--conf",
            "spark.default.parallelism=2",
            "--conf",
            "spark.serializer=org.apache.spark.serializer.KryoSerializer",
            "--class",
            "dev.chert.examples.SecondarySort",
            Checkout.ROOT.resolve("examples/target/examples.jar").toString());
    Checkout.Exit embedded = submit(List.of("--master", "local[2]"), arguments);
    Checkout.Exit distributed =
        submit(
            List.of(
                "--master",
                "local-cluster[1,2,512]",
                "--executor-memory",
                "512m",
                "--conf",
                "spark.driver.host=127.0.0.1",
                "--conf",
                "spark.ui.enabled=false"),
            arguments);
    assertFalse(embedded.out().isEmpty());
    assertEquals(embedded.out(), distributed.out());
    List<String> lowered =
        embedded.err().lines().filter(line -> line.contains(": lowered to ")).toList();
    assertFalse(lowered.isEmpty(), embedded.err());
    assertTrue(distributed.err().lines().toList().containsAll(lowered), distributed.err());
  }

  private static void assertSameOn(int executors, String programs) throws Exception {
    Path embedded = Files.createTempDirectory(work, "embedded");
    Path distributed = Files.createTempDirectory(work, "distributed");
    List<String> master = new ArrayList<>(cluster.options());
    master.addAll(List.of("--conf", "spark.cores.max=" + executors));
    runSuite(EMBEDDED, Checkout.program(Suite.class), "(?=" + programs + ")", embedded);
    runSuite(master, Checkout.program(Suite.class), "(?=" + programs + ")", distributed);
    assertSameOutputs(embedded, distributed);
  }

  private static void assertSameOutputs(Path embedded, Path distributed) throws Exception {
    List<Path> outputs = Checkout.list(embedded.resolve("suite"));
    assumeFalse(outputs.isEmpty() && System.getProperty("conformance.only") != null);
    assertFalse(outputs.isEmpty(), "no program was selected");
    for (Path output : outputs) {
      assertFalse(Files.readString(output).contains(Suite.CRASHED), output.toString());
      List<String> expected = lines(output);
      List<String> actual = lines(distributed.resolve("suite").resolve(output.getFileName()));
      assertTrue(expected.equals(actual), () -> output + DIFFERENCES.describe(expected, actual));
    }
  }

  private static String runDistributed(List<String> master, Path directory) throws Exception {
    List<String> program = new ArrayList<>(Checkout.program(Distributed.class));
    program.add(directory.toString());
    return runSuite(master, program, "(?!" + OWN_CONTEXT + "|" + ONE_EXECUTOR + ")", directory);
  }

  /** {@code lookahead} narrows the choice of programs. */
  private static String runSuite(
      List<String> master, List<String> program, String lookahead, Path directory)
      throws Exception {
    List<String> arguments = new ArrayList<>(List.of("--executor-memory", "512m"));
    for (String setting :
        List.of(
            "spark.default.parallelism=2",
            "spark.memory.offHeap.size=64m",
            "spark.chert.lowering.minRows=0",
            // So that a dead executor costs the test little time.
            "spark.shuffle.io.maxRetries=0",
            "spark.locality.wait=0",
            "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
            "spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")) {
      arguments.addAll(List.of("--conf", setting));
    }
    arguments.addAll(program);
    arguments.addAll(
        List.of(
            data.toString(),
            directory.resolve("suite").toString(),
            "^"
                + lookahead
                + "(?!"
                + LEFT_OUT
                + ")("
                + System.getProperty("conformance.only", SHORT_RUN)
                + ")",
            System.getProperty("conformance.firstSeed", "0"),
            System.getProperty("conformance.seeds", "25")));
    Checkout.Exit exit = submit(master, arguments);
    Files.writeString(directory.resolve("stderr"), exit.err());
    return exit.out();
  }

  private static Checkout.Exit submit(List<String> master, List<String> arguments)
      throws Exception {
    List<String> all = new ArrayList<>(master);
    all.addAll(arguments);
    Checkout.Exit exit = Checkout.run(Checkout.ENGINES.chert("768m", all), cluster.environment());
    assertEquals(0, exit.code(), exit.err());
    return exit;
  }

  private static List<String> lines(Path output) throws Exception {
    return Files.readAllLines(output).stream()
        .filter(line -> !line.matches(STATIC_COUNTS))
        .toList();
  }
}
