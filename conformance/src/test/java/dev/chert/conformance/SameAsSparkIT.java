package dev.chert.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.chert.datasets.Datasets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs {@link Suite} once on Spark, then on Chert in each of its modes, and compares the bytes. A
 * failure keeps both outputs. {@code -Dconformance.only=REGEX} picks programs by name; {@code
 * -Dconformance.firstSeed} and {@code -Dconformance.seeds} pick the random pipelines.
 */
class SameAsSparkIT {
  /** Large enough that a partition is worth lowering under the default settings. */
  private static final double SCALE = 0.005;

  private static final String LOWER_ALL = "spark.chert.lowering.minRows=0";
  private static final String SPILL = "spark.chert.test.spill=true";
  private static final String REPLAY = "spark.chert.test.replayEvery=3";
  private static final Differences DIFFERENCES = new Differences("Spark", "Chert");

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  static Path work;

  private static Path data;
  private static List<Path> expected;

  @BeforeAll
  static void runOnSpark() throws Exception {
    data = work.resolve("data");
    Datasets.writeMissing(data, SCALE);
    TextFiles.prepare(data.resolve("odd"));
    Files.copy(Checkout.ROOT.resolve("LICENSE"), data.resolve("LICENSE"));

    Path outputs = work.resolve("spark");
    Checkout.Exit exit = Checkout.run(Checkout.ENGINES.spark("2g", arguments(outputs, "local[2]")));
    assertEquals(0, exit.code(), exit.err());
    expected = Checkout.list(outputs);
    assertFalse(expected.isEmpty(), "no program was selected");
    for (Path output : expected) {
      String text = Files.readString(output);
      assertFalse(
          text.isEmpty() || text.contains(Suite.CRASHED),
          () -> output + " is no answer to compare with:\n" + text + exit.err());
    }
  }

  @Test
  void byDefault() throws Exception {
    assertSameOn(System.getProperty("java.home"), "local[2]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spark.chert.lowering=false",
        LOWER_ALL,
        "spark.chert.test.batchRows=3",
        "spark.chert.test.constantHash=true",
        REPLAY,
        "spark.chert.test.split=true",
        "spark.chert.test.objects=true",
        SPILL
      })
  void withSetting(String setting) throws Exception {
    assertSameOn(System.getProperty("java.home"), "local[2]", LOWER_ALL, setting);
  }

  /** One {@code ==} that all programs can reach would leave no cache of columns to compare. */
  @Test
  void theSuiteDoesNotCompareByIdentity() throws Exception {
    List<String> arguments = new ArrayList<>(List.of("--explain"));
    arguments.addAll(Checkout.program(Suite.class));
    String outputs = work.resolve("explained").toString();
    arguments.addAll(List.of(data.toString(), outputs, "example-k-means", "0", "0"));
    String explained = Checkout.run(Checkout.ENGINES.chert("1g", arguments)).err();
    assertTrue(explained.contains(". cache"), explained);
    assertFalse(explained.contains("compares by identity"), explained);
  }

  @Test
  void onOneThread() throws Exception {
    assertSameOn(System.getProperty("java.home"), "local[1]");
  }

  @Test
  void withTheVectorApi() throws Exception {
    Path jdk = NewJdk.find();
    assumeTrue(jdk != null, "no JDK 22 or later is installed beside this one");
    assertSameOn(jdk.toString(), "local[2]", LOWER_ALL);
  }

  private static void assertSameOn(String javaHome, String master, String... settings)
      throws Exception {
    Path outputs = Files.createTempDirectory(work, "chert");
    ProcessBuilder chert = Checkout.ENGINES.chert("1g", arguments(outputs, master, settings));
    chert.environment().put("JAVA_HOME", javaHome);
    Checkout.Exit exit = Checkout.run(chert);
    Files.writeString(outputs.resolve("stderr"), exit.err());
    assertEquals(0, exit.code(), exit.err());

    StringBuilder differences = new StringBuilder();
    for (Path spark : expected) {
      if (!Pattern.compile(picked(master, settings))
          .matcher(spark.getFileName().toString())
          .find()) {
        continue;
      }
      Path ours = outputs.resolve(spark.getFileName());
      if (Files.mismatch(spark, ours) >= 0) {
        differences
            .append("\n" + spark.getFileName())
            .append(DIFFERENCES.describe(Files.readAllLines(spark), Files.readAllLines(ours)));
      }
    }
    assertTrue(
        differences.isEmpty(),
        () -> outputs + " differs from " + work.resolve("spark") + differences);
  }

  private static List<String> arguments(Path outputs, String master, String... settings) {
    // Fixing the parallelism keeps the partitions the same on any number of threads.
    List<String> arguments =
        new ArrayList<>(List.of("--master", master, "--conf", "spark.default.parallelism=2"));
    for (String setting : settings) {
      arguments.addAll(List.of("--conf", setting));
    }
    arguments.addAll(Checkout.program(Suite.class));
    arguments.addAll(
        List.of(
            data.toString(),
            outputs.toString(),
            picked(master, settings),
            System.getProperty("conformance.firstSeed", "0"),
            System.getProperty("conformance.seeds", "300")));
    return arguments;
  }

  /** Scala programs meet the same engine as Java's, so unless asked for they run in two modes. */
  private static String picked(String master, String... settings) {
    boolean byDefault = settings.length == 0 && master.equals("local[2]");
    boolean withScala = byDefault || List.of(settings).contains(REPLAY);
    return System.getProperty("conformance.only", withScala ? "." : "^(?!scala-)");
  }
}
