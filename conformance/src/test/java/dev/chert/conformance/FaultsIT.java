package dev.chert.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs under the real command, with little memory, a failing disk, or a signal. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 480, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FaultsIT {
  private static final String SPILL = "spark.chert.test.spill=true";

  @TempDir Path temp;
  private Path scratch;
  private Path outputs;
  private final List<Process> started = new ArrayList<>();

  @BeforeEach
  void makeDirectories() throws IOException {
    scratch = Files.createDirectory(temp.resolve("scratch"));
    outputs = Files.createDirectory(temp.resolve("outputs"));
  }

  @AfterEach
  void endProcesses() {
    started.forEach(Process::destroyForcibly);
  }

  @Test
  void skewedJobsAreRightInLittleMemory() throws Exception {
    Checkout.Exit exit =
        Checkout.run(
            submit("48m", "spark.memory.offHeap.size=24m", Skew.class, outputs, ".", 0.04));
    assertEquals(0, exit.code(), exit.out() + exit.err());
    assertEquals(44, exit.out().lines().count());
    assertEquals(List.of(), Checkout.list(scratch));
  }

  @Test
  void aSortThatFitsTheBudgetNeedNotFitTheHeap() throws Exception {
    String job = "sort-negative-zero of columns";
    Checkout.Exit exit =
        Checkout.run(submit("48m", "spark.memory.offHeap.size=1g", Skew.class, outputs, job, 0.5));
    assertEquals(0, exit.code(), exit.out() + exit.err());
    assertEquals(1, exit.out().lines().count());
  }

  @Test
  void aRowThatCannotFitIsRefusedByName() throws Exception {
    Checkout.Exit exit =
        Checkout.run(
            submit("256m", "spark.memory.offHeap.size=8m", Skew.class, outputs, "long-line", 0.1));
    assertEquals(
        2,
        exit.out().lines().filter(line -> line.contains("Raise spark.memory.offHeap.size")).count(),
        exit.out());
  }

  @Test
  void tenThousandJobsUseNoMoreThanTwoThousand() throws Exception {
    ProcessBuilder command =
        submit(
            "64m",
            "spark.driver.extraJavaOptions=-Xms64m -XX:+AlwaysPreTouch",
            Endurance.class,
            outputs,
            10_000);
    Checkout.Exit exit = Checkout.run(command);
    assertEquals(0, exit.code(), exit.err());
    long[] use = Stream.of(exit.out().split("\\s+")).mapToLong(Long::parseLong).toArray();
    // The compiler is still at work, and takes resident memory. A kB leaked per job would show in
    // the heap.
    long[] allowedGrowth = {1000, 80_000, 3, 2, 100};
    for (int i = 0; i < allowedGrowth.length; i++) {
      assertTrue(use[i + allowedGrowth.length] - use[i] <= allowedGrowth[i], exit.out());
    }
    assertEquals(1000, Checkout.list(outputs).size());
  }

  /** A limit on the size of files makes writes fail as a full disk does. */
  @ParameterizedTest
  @ValueSource(strings = {SPILL, "spark.chert.test.spill=false"})
  void aFailingDiskFailsTheJobAndLeavesNothing(String setting) throws Exception {
    // Any rebuild happens before the limit is set.
    Checkout.run(submit("256m", setting, SlowSave.class, temp.resolve("unlimited"), temp));
    ProcessBuilder command = submit("256m", setting, SlowSave.class, outputs.resolve("out"), temp);
    command.command().addAll(0, List.of("bash", "-c", "ulimit -f 500 && exec \"$@\"", "-"));
    command.environment().put("LC_ALL", "C");
    assertEquals("failed: File too large\nstill counts 10\n", Checkout.run(command).out());
    assertEquals(List.of(), Checkout.list(outputs));
    assertEquals(List.of(), Checkout.list(scratch));
  }

  @ParameterizedTest
  @CsvSource({"INT,130", "TERM,143"})
  void aSignalLeavesNothing(String signal, int exitCode) throws Exception {
    Process save = startAndAwaitHalfway("out");
    assertEquals(
        0,
        new ProcessBuilder("bash", "-c", "kill -" + signal + " " + save.pid()).start().waitFor());
    assertEquals(exitCode, save.waitFor());
    assertEquals(List.of(), Checkout.list(outputs));
    assertEquals(List.of(), Checkout.list(scratch));
  }

  @Test
  void aLaterRunClearsWhatAKilledOneLeftAndNothingElse() throws Exception {
    Process live = startAndAwaitHalfway("live");
    List<Path> ofLive = leftovers();
    assertEquals(2, ofLive.size());
    for (Path directory : ofLive) {
      assertEquals(
          "rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(directory)));
    }
    startAndAwaitHalfway("killed").destroyForcibly().waitFor();
    assertEquals(4, leftovers().size());
    assertTrue(Files.notExists(outputs.resolve("killed")));

    Path lookalike = Files.createDirectory(scratch.resolve("chert-1-2-3"));
    Path linked = Files.createDirectory(temp.resolve("linked"));
    Path precious = Files.createFile(linked.resolve("chert.lock"));
    Path link = Files.createSymbolicLink(scratch.resolve("chert-4-5-6"), linked);
    Checkout.run(
        submit(
            "256m",
            "spark.chert.test.spill=false",
            SlowSave.class,
            outputs.resolve("killed"),
            temp));
    Files.delete(lookalike);
    Files.delete(link);
    Files.delete(precious);
    assertEquals(ofLive, leftovers());

    Files.createFile(temp.resolve("go"));
    assertEquals(0, live.waitFor());
    assertEquals(List.of(), leftovers());
    for (String name : List.of("live", "killed")) {
      long lines = 0;
      for (Path part : Checkout.list(outputs.resolve(name))) {
        lines += part.toString().endsWith(".crc") ? 0 : Files.readAllLines(part).size();
      }
      assertEquals(SlowSave.LINES, lines);
    }
  }

  private Process startAndAwaitHalfway(String output) throws IOException {
    ProcessBuilder command =
        submit("256m", SPILL, SlowSave.class, outputs.resolve(output), temp.resolve("go"));
    // A build that runs in the background passes on that interrupts are ignored.
    command.command().addAll(0, List.of("env", "--default-signal=INT"));
    Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    started.add(process);
    assertEquals("halfway", process.inputReader().readLine());
    return process;
  }

  private List<Path> leftovers() throws IOException {
    return Stream.concat(Checkout.list(scratch).stream(), Checkout.list(outputs).stream())
        .filter(path -> path.getFileName().toString().contains("chert-"))
        .toList();
  }

  private ProcessBuilder submit(String heap, String setting, Class<?> main, Object... arguments) {
    List<String> all =
        new ArrayList<>(
            List.of(
                "--master",
                "local[2]",
                "--conf",
                setting,
                "--conf",
                "spark.local.dir=" + scratch,
                "--class",
                main.getName(),
                Checkout.ROOT.resolve("conformance/target/conformance.jar").toString()));
    Stream.of(arguments).map(String::valueOf).forEach(all::add);
    return Checkout.ENGINES.chert(heap, all);
  }
}
