package dev.chert.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chert.benchmarks.Engines;
import dev.chert.benchmarks.harness.Contender.Engine;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Starts one contender's JVMs.
 *
 * @param log gets their stderr
 */
record Launcher(Engines engines, Contender contender, Path log) {
  /** Runs a main class of this module as a Spark program, and returns its stdout. */
  byte[] submit(Class<?> main, List<Path> jars, boolean kryo, List<String> arguments)
      throws IOException {
    boolean spark = contender.engine() == Engine.SPARK;
    Map<String, String> conf = new LinkedHashMap<>();
    if (spark && kryo) {
      conf.put("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
    }
    conf.putAll(contender.conf());
    List<String> submit =
        new ArrayList<>(List.of("--master", "local[" + contender.threads() + "]"));
    if (!spark) {
      conf.merge("spark.driver.extraJavaOptions", cores(), (own, cores) -> cores + " " + own);
    }
    conf.forEach((key, value) -> submit.addAll(List.of("--conf", key + "=" + value)));
    if (!jars.isEmpty()) {
      submit.addAll(
          List.of("--jars", String.join(",", jars.stream().map(Path::toString).toList())));
    }
    submit.addAll(List.of("--class", main.getName(), engines.benchmarksJar().toString()));
    submit.addAll(arguments);
    String heap = (contender.memory() >> 20) + "m";
    ProcessBuilder command = spark ? engines.spark(heap, submit) : engines.chert(heap, submit);
    if (spark) {
      command.command().add(1, cores());
    }
    return run(command.redirectError(log.toFile()));
  }

  /** Runs a main class of this module in a plain JVM, and returns its stdout. */
  byte[] java(Class<?> main, List<String> arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(contender.jdk(), "bin", "java").toString(),
                cores(),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(arguments);
    return run(new ProcessBuilder(command).redirectError(log.toFile()));
  }

  /** Has the launcher build what it must, so that no timed run does, and returns the version. */
  String prepareChert() throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(engines.root().resolve("chert").toString(), "example");
    run(command.redirectError(Redirect.INHERIT));
    command.command().set(1, "--version");
    return new String(run(command), UTF_8).strip();
  }

  /** Keeps the collector and the compiler to as many cores as the engine has threads. */
  private String cores() {
    return "-XX:ActiveProcessorCount=" + contender.threads();
  }

  private byte[] run(ProcessBuilder command) throws IOException {
    Map<String, String> environment = command.environment();
    environment.put("JAVA_HOME", contender.jdk());
    // Either would bring in a spark-defaults.conf that the report does not show.
    environment.remove("SPARK_HOME");
    environment.remove("SPARK_CONF_DIR");
    Process process = command.start();
    Thread stop = new Thread(process::destroy);
    Runtime.getRuntime().addShutdownHook(stop);
    process.getOutputStream().close();
    byte[] out = process.getInputStream().readAllBytes();
    int code = process.onExit().join().exitValue();
    Runtime.getRuntime().removeShutdownHook(stop);
    if (code != 0) {
      boolean logged = command.redirectError().file() != null;
      throw new IOException(
          contender.name() + " exited with " + code + (logged ? "; see " + log : ""));
    }
    return out;
  }
}
