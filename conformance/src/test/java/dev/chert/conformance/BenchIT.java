package dev.chert.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code chert bench}, on input too small for its times to mean anything. */
class BenchIT {
  @TempDir Path work;

  @Test
  void theSqlGivesTheAnswersOfTheJobs() throws Exception {
    Checkout.Exit exit =
        bench("--against=duckdb", "--scale=0.002", "--data=" + work.resolve("data"), "lowerable");
    assertEquals(0, exit.code(), exit.out() + exit.err());
    assertTrue(exit.out().matches("(?s).*lowerable +chert / duckdb +9 .*"), exit.out());
  }

  @Test
  void theJobsThatRunFirstGetTheirInputToo() throws Exception {
    Checkout.Exit exit =
        bench(
            "--against=none",
            "--scale=0.001",
            "--data=" + work.resolve("data"),
            "--conf=spark.bench.after=csv-average",
            "word-rank");
    assertEquals(0, exit.code(), exit.out() + exit.err());
  }

  @Test
  void answersThatDifferGetNoTime() throws Exception {
    Path jar = jarThatPrints("ProcessHandle.current().pid()");
    Checkout.Exit exit = bench("--against=none", "--variant=again:heap=1g", "--jar=" + jar);
    assertEquals(1, exit.code(), exit.err());
    assertTrue(exit.out().contains("job.jar DIFFERS"), exit.out());
    assertFalse(Files.readString(work.resolve("results.json")).contains("millis"));
  }

  @Test
  void bothEnginesGetTheDriversOptions() throws Exception {
    Path jar = jarThatPrints("System.getProperty(\"greeting\")");
    Checkout.Exit exit =
        bench(
            "--conf=spark.driver.extraJavaOptions=-XX:+UseSerialGC '-Dgreeting=a b'",
            "--jar=" + jar);
    assertEquals(0, exit.code(), exit.out() + exit.err());
    assertEquals("a b\n", Files.readString(work.resolve("logs/job.jar.spark.out")));
  }

  private Path jarThatPrints(String expression) throws Exception {
    Path program =
        Files.writeString(
            work.resolve("Job.java"),
            "class Job { public static void main(String[] a) { System.out.println(%s); } }"
                .formatted(expression));
    Path jar = work.resolve("job.jar");
    run("javac", program.toString());
    run("jar", "cfe", jar.toString(), "Job", "-C", work.toString(), "Job.class");
    return jar;
  }

  private static void run(String tool, String... arguments) {
    assertEquals(
        0, ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments));
  }

  private Checkout.Exit bench(String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Checkout.ROOT.resolve("chert").toString(),
                "bench",
                "--runs=1",
                "--seconds=0",
                "--out=" + work));
    command.addAll(List.of(arguments));
    return Checkout.run(new ProcessBuilder(command));
  }
}
