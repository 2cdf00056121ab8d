package dev.chert.benchmarks.harness;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chert.benchmarks.Catalog;
import dev.chert.benchmarks.Engines;
import dev.chert.benchmarks.LoopbackCluster;
import dev.chert.benchmarks.Repeats;
import dev.chert.benchmarks.harness.Contender.Engine;
import dev.chert.datasets.Commands;
import dev.chert.datasets.Datasets;
import dev.chert.datasets.Sizes;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads the options, runs the contest and writes the reports. */
@Command(
    name = "chert bench",
    description = "Time jobs on Chert, Spark and DuckDB, and check that their answers agree.",
    customSynopsis = {
      "chert bench [OPTION...] [JOB|GROUP...]",
      "       chert bench [OPTION...] --jar APP_JAR [--class NAME] [-- ARGUMENT...]",
      "       chert bench --kernels [JMH_OPTION...]",
      "       chert bench --connectors [files] [lookups]"
    },
    sortOptions = false,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:the answers agree",
      "1:they differ, a job failed, or the command line is wrong"
    })
public final class BenchCommand implements Callable<Integer> {
  static final String CHERT = "chert";

  /** What results.json holds. */
  record Report(
      String setting,
      String command,
      List<Contender> contenders,
      List<Result> results,
      List<Lead> leads,
      List<Lead.Mean> means) {}

  private final Path root = Path.of(System.getProperty("chert.root"));
  private final String commandLine;

  @Parameters(
      paramLabel = "JOB|GROUP",
      description =
          "Default: reference. With --jar, the program's arguments, in which {out} is a new path to save at.")
  List<String> names = new ArrayList<>();

  @Option(names = "--list", description = "List the groups and their jobs.")
  boolean list;

  @Option(
      names = "--against",
      split = ",",
      paramLabel = "ENGINE",
      description = "spark, duckdb or none. Default: spark.")
  List<String> against = List.of("spark");

  @Option(
      names = "--variant",
      paramLabel = "NAME:KEY=VALUE,...",
      description =
          "Also run Chert with other threads=N, heap=SIZE, jdk=DIR or spark.KEY=VALUE. May be repeated.")
  List<String> variants = new ArrayList<>();

  @Option(
      names = "--scale",
      paramLabel = "S",
      description = "The size of the input. Default: 1, at which the reference jobs read 700 MB.")
  double scale = 1;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where the input of that scale is kept. Missing files are written.")
  @Nullable Path data;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "The fewest runs of a job, the cold one included. Default: 4.")
  int runs = 4;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "Go on, up to 200 runs, until the warm ones have taken this long. Default: 2.")
  double seconds = 2;

  @Option(names = "--threads", paramLabel = "N", description = "Of every engine. Default: 2.")
  int threads = 2;

  @Option(
      names = "--cluster",
      description =
          "Run Chert and Spark on a standalone Spark cluster on this machine, with a worker for each thread. They share the memory.")
  boolean onCluster;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description =
          "Spark's heap and DuckDB's limit. Chert gets half as heap and half off the heap. Default: 6g.")
  String memory = "6g";

  @Option(
      names = "--heap",
      paramLabel = "SIZE",
      description = "Chert's heap, instead of that half.")
  @Nullable String heap;

  @Option(
      names = {"-c", "--conf"},
      paramLabel = "KEY=VALUE",
      description = "A property for Chert and Spark. May be repeated.")
  Map<String, String> conf = new LinkedHashMap<>();

  @Option(
      names = "--jar",
      paramLabel = "APP_JAR",
      description = "Time your own program, as a whole process.")
  @Nullable Path jar;

  @Option(
      names = "--class",
      paramLabel = "NAME",
      description = "Its main class. Default: the manifest's Main-Class.")
  @Nullable String mainClass;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "For results.txt, .json and .svg, and the logs. Default: benchmarks/target/results.")
  Path out = root.resolve("benchmarks/target/results");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private BenchCommand(String[] args) {
    commandLine = "chert bench " + String.join(" ", args);
  }

  public static void main(String[] args) {
    System.exit(Commands.execute(new BenchCommand(args), args));
  }

  @Override
  public Integer call() throws IOException {
    if (list) {
      Map<String, StringJoiner> groups = new LinkedHashMap<>();
      for (Workload job : catalog()) {
        job.groups()
            .forEach(
                group ->
                    groups.computeIfAbsent(group, name -> new StringJoiner(" ")).add(job.name()));
      }
      groups.forEach((group, jobs) -> System.out.println(group + ": " + jobs));
      return 0;
    }
    if (runs < 1 || !(seconds >= 0) || !(scale > 0 && Double.isFinite(scale))) {
      throw new IllegalArgumentException(
          "--runs and --scale must be above 0, and --seconds not below");
    }
    List<Workload> workloads = workloads();
    List<Contender> contenders = contenders();
    if (onCluster
        && (against.contains("duckdb")
            || contenders.stream().anyMatch(each -> each.threads() != threads))) {
      throw new IllegalArgumentException(
          "--cluster goes with neither DuckDB nor a variant's threads");
    }
    Engines engines = new Engines(root);
    Path logs = Files.createDirectories(out.resolve("logs"));
    long mostMemory = contenders.stream().mapToLong(Contender::memory).max().orElseThrow();
    try (LoopbackCluster cluster =
        onCluster ? LoopbackCluster.start(engines, threads, mostMemory / threads) : null) {
      return hold(
          new Contest(engines, contenders, new Repeats(runs, seconds), logs, cluster), workloads);
    }
  }

  private int hold(Contest contest, List<Workload> workloads) throws IOException {
    List<Contender> contenders = contest.contenders();
    String setting = prepare(contest);
    Stream<Workload> warmUps =
        catalog().stream().filter(job -> contenders.stream().anyMatch(each -> each.runsFirst(job)));
    List<Path> inputs =
        Stream.concat(workloads.stream(), warmUps).flatMap(job -> job.inputs().stream()).toList();
    if (jar == null) {
      Datasets.writeMissing(data(), scale, name -> inputs.contains(data().resolve(name)));
    }

    StringBuilder table = new StringBuilder(setting + "\n\n" + TextReport.header());
    System.out.print(table);
    List<Result> results = new ArrayList<>();
    String summary = "";
    for (Workload workload : workloads) {
      Result result = contest.run(workload);
      results.add(result);
      table.append(TextReport.rows(result));
      System.out.print(TextReport.rows(result));
      // Saved after every job, so that an interrupted run loses only one.
      List<Lead> leads = Lead.all(contenders, results);
      summary = TextReport.summary(leads, results) + Twins.summary(results);
      Files.writeString(out.resolve("results.txt"), table + summary);
      Files.writeString(out.resolve("results.svg"), Chart.draw(setting, contenders, results));
      new ObjectMapper()
          .writerWithDefaultPrettyPrinter()
          .writeValue(
              out.resolve("results.json").toFile(),
              new Report(setting, commandLine, contenders, results, leads, Lead.means(leads)));
    }
    System.out.println(summary + "\nSaved as " + out.resolve("results") + ".txt, .json and .svg");
    boolean noProblems = results.stream().allMatch(result -> result.problems().isEmpty());
    return noProblems && Twins.agree(results) ? 0 : 1;
  }

  /** Readies every Chert, and describes the setting in a line. */
  private String prepare(Contest contest) throws IOException {
    List<String> versions = new ArrayList<>();
    for (Contender contender : contest.contenders()) {
      if (contender.engine() == Engine.CHERT) {
        versions.add(contest.launcher(contender, "build").prepareChert());
      }
    }
    return "%s, %s %s with %d cores; %s%s %d, memory %s"
        .formatted(
            versions.get(0),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            Runtime.getRuntime().availableProcessors(),
            jar == null ? "scale " + shownScale() + ", " : "",
            onCluster ? "workers" : "threads",
            threads,
            memory);
  }

  private List<Contender> contenders() {
    long bytes = Sizes.parse(memory);
    String jdk = System.getProperty("java.home");
    Map<String, String> chertConf = new LinkedHashMap<>(conf);
    chertConf.putIfAbsent("spark.memory.offHeap.size", (bytes / 2 >> 20) + "m");
    Contender chert =
        new Contender(
            CHERT,
            Engine.CHERT,
            threads,
            heap == null ? bytes / 2 : Sizes.parse(heap),
            jdk,
            chertConf);
    List<Contender> all = new ArrayList<>(List.of(chert));
    for (String peer : against) {
      switch (peer) {
        case "spark" -> all.add(new Contender(peer, Engine.SPARK, threads, bytes, jdk, conf));
        case "duckdb" -> all.add(new Contender(peer, Engine.DUCKDB, threads, bytes, jdk, Map.of()));
        case "none" -> {}
        default ->
            throw new IllegalArgumentException(
                "--against takes spark, duckdb or none, not " + peer);
      }
    }
    variants.forEach(variant -> all.add(chert.variant(variant)));
    if (all.stream().map(Contender::name).distinct().count() < all.size()) {
      throw new IllegalArgumentException("two engines or variants have the same name");
    }
    return all;
  }

  private List<Workload> workloads() throws IOException {
    if (jar != null) {
      return List.of(
          new WholeProgram(
              jar.getFileName().toString(),
              "program",
              jar.toAbsolutePath(),
              mainClassOf(jar),
              names));
    }
    if (mainClass != null) {
      throw new IllegalArgumentException("--class needs --jar");
    }
    List<Workload> catalog = catalog();
    List<Workload> selected =
        Catalog.select(
            catalog,
            names.isEmpty() ? List.of("reference") : names,
            job -> Stream.concat(Stream.of(job.name(), "all"), job.groups().stream()).toList());
    return Twins.addTo(selected, catalog);
  }

  private List<Workload> catalog() {
    List<Workload> all = new ArrayList<>();
    Catalog.timed().forEach(benchmark -> all.add(new TimedJob(benchmark, data())));
    all.add(
        new WholeProgram(
            "readme",
            "overhead",
            root.resolve("examples/target/examples.jar"),
            "dev.chert.examples.WordRank",
            List.of(root.resolve("README.md").toString())));
    return all;
  }

  private String mainClassOf(Path program) throws IOException {
    try (JarFile file = new JarFile(program.toFile())) {
      Manifest manifest = file.getManifest();
      String name =
          mainClass != null || manifest == null
              ? mainClass
              : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
      if (name == null) {
        throw new IllegalArgumentException(program + " names no main class; give one with --class");
      }
      return name;
    }
  }

  private Path data() {
    return data == null
        ? root.resolve("benchmarks/target/data-" + shownScale())
        : data.toAbsolutePath();
  }

  private String shownScale() {
    return BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
  }
}
