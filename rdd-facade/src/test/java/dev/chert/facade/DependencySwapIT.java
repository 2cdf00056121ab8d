package dev.chert.facade;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.module.scala.DefaultScalaModule;
import com.google.common.collect.Iterables;
import dev.chert.facade.programs.Logs;
import dev.chert.facade.programs.WordCount;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/**
 * Runs programs as an IDE would: on the jar and its dependencies, with no JVM flag that Chert
 * needs.
 */
class DependencySwapIT {
  @TempDir Path directory;

  private record Printed(String out, String err) {}

  @Test
  void aJobOnLocalTextPrintsNothingAndLoadsNoLibraryThatItDoesNotUse() throws Exception {
    Path input = Files.writeString(directory.resolve("words"), "b a\nb\n".repeat(3000));
    assertEquals(new Printed("[(a,3000), (b,6000)]", ""), run(WordCount.class, input.toString()));
    List<String> loaded = Files.readAllLines(directory.resolve("classes.log"));
    assertTrue(loaded.stream().anyMatch(line -> line.contains(" org.apache.arrow.")));
    String unused =
        ".*] (org.apache.(hadoop|logging|log4j)|com.(esotericsoftware|fasterxml|google))\\..*";
    assertEquals(List.of(), loaded.stream().filter(line -> line.matches(unused)).toList());
  }

  @Test
  void aProgramsLogsGoToStderr() throws Exception {
    assertEquals(new Printed("", "INFO mine: by slf4j\nWARN mine: by log4j 1\n"), run(Logs.class));
  }

  @Test
  void aLevelSetBeforeLog4jStartsIsApplied() throws Exception {
    assertEquals(new Printed("", "WARN mine: by log4j 1\n"), run(Logs.class, "warn"));
  }

  @Test
  void aProgramsOwnConfigurationWinsFromTheEndOfTheClassPath() throws Exception {
    Files.writeString(
        directory.resolve("log4j2.xml"),
        """
        <Configuration>
          <Appenders><Console name="out"><PatternLayout pattern="%m;"/></Console></Appenders>
          <Loggers><Root level="debug"><AppenderRef ref="out"/></Root></Loggers>
        </Configuration>
        """);
    assertEquals(new Printed("by slf4j;by log4j 1;by log4j 2;", ""), run(Logs.class));
  }

  @Test
  void theLibrariesThatSparkBringsWork() throws Exception {
    assertEquals(2, Iterables.size(List.of(1, 2)));
    assertEquals("cba", StringUtils.reverse("abc"));
    ObjectMapper json = new ObjectMapper().registerModule(new DefaultScalaModule());
    assertEquals("[\"a\",1]", json.writeValueAsString(new Tuple2<>("a", 1)));
    Class<?> shaded = Class.forName("org.sparkproject.guava.collect.Iterables");
    assertEquals(2, shaded.getMethod("size", Iterable.class).invoke(null, List.of(1, 2)));
  }

  private Printed run(Class<?> program, String... args) throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path") + File.pathSeparator + directory;
    List<String> command =
        new ArrayList<>(
            List.of(
                java,
                "-Xmx256m",
                "-Xlog:class+load:file=classes.log",
                "-cp",
                classPath,
                program.getName()));
    command.addAll(List.of(args));
    Path out = directory.resolve("stdout");
    Path err = directory.resolve("stderr");
    Process process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    assertEquals(0, process.waitFor(), Files.readString(err));
    // From JDK 24 on, the JVM itself warns of Unsafe.
    String messages = Files.readString(err).replaceAll("(?m)^WARNING: .*\n", "");
    return new Printed(Files.readString(out), messages.replaceAll("(?m)^[0-9/]+ [0-9:]+ ", ""));
  }
}
