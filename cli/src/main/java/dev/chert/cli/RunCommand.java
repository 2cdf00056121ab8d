package dev.chert.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs a program, and the running itself. */
abstract class RunCommand implements Callable<Integer> {
  @Option(
      names = "--master",
      paramLabel = "URL",
      description = "local, local[N] or local[*] (the default): the number of threads.")
  @Nullable String master;

  @Option(
      names = {"-c", "--conf"},
      paramLabel = "KEY=VALUE",
      description = "Set a Spark property. May be repeated.")
  List<String> conf = new ArrayList<>();

  @Option(
      names = "--properties-file",
      paramLabel = "FILE",
      description = "Read properties from this file instead of spark-defaults.conf.")
  List<Path> propertiesFiles = new ArrayList<>();

  @Option(
      names = "--load-spark-defaults",
      description = "Read spark-defaults.conf as well as --properties-file.")
  boolean loadDefaults;

  @Option(
      names = "--driver-memory",
      paramLabel = "SIZE",
      description = "The JVM's heap, such as 2g. Default: a quarter of the memory.")
  @Nullable String driverMemory;

  @Option(
      names = "--driver-java-options",
      paramLabel = "OPTIONS",
      description = "More flags for the JVM.")
  @Nullable String javaOptions;

  @Option(
      names = "--explain",
      description = "Print each job's stages to stderr, and what became of each function.")
  boolean explain;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write an HTML page of the run: its stages, tasks, operators and functions.")
  @Nullable String report;

  @Option(
      names = {"-v", "--verbose"},
      description = "Print the properties in effect, and a failure's full stack trace.")
  boolean verbose;

  /** The properties that this command's own flags stand for; null where a flag was not given. */
  abstract Map<String, @Nullable String> flags();

  final Settings settings() {
    Map<String, @Nullable String> flags = new HashMap<>(flags());
    flags.put(Settings.MASTER, master);
    flags.put(Settings.DRIVER_MEMORY, driverMemory);
    flags.put(Settings.JAVA_OPTIONS, javaOptions);
    flags.put(Settings.EXPLAIN, explain ? "true" : null);
    flags.put("spark.chert.report", report);
    return Settings.resolve(System.getenv(), propertiesFiles, loadDefaults, conf, flags);
  }

  /**
   * Runs the program's main method on this thread, or on a cluster. A null class means the
   * manifest's.
   */
  final int run(String jar, @Nullable String className, List<String> arguments) {
    Settings settings = settings();
    if (settings.isOnCluster()) {
      announce(settings);
      return new ClusterSubmit(settings).run(jar, className, arguments);
    }
    settings.check();
    Program program = Program.open(LocalFiles.path(jar), settings.classPath(), className);
    install(settings, program.mainClass());
    Throwable failure = program.run(arguments);
    if (failure == null) {
      return 0;
    }
    if (verbose) {
      failure.printStackTrace();
    }
    throw FailureReport.of(failure, program, verbose);
  }

  final void install(Settings settings, String defaultName) {
    settings.install(defaultName);
    announce(settings);
  }

  private void announce(Settings settings) {
    settings.warnOfIgnored();
    if (verbose) {
      System.err.print(settings.describe());
    }
  }
}
