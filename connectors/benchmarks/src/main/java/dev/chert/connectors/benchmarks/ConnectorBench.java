package dev.chert.connectors.benchmarks;

import dev.chert.memory.ScratchDirectory;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;

/** Runs the groups that the arguments name, or all. */
public final class ConnectorBench {
  private static final List<String> GROUPS = List.of("files", "lookups");
  private static final String USAGE = "usage: chert bench --connectors [files] [lookups]";

  private ConnectorBench() {}

  public static void main(String[] args) throws Exception {
    List<String> groups = args.length == 0 ? GROUPS : List.of(args);
    if (groups.contains("--help")) {
      System.out.println(USAGE);
      return;
    } else if (!GROUPS.containsAll(groups)) {
      System.err.println(USAGE);
      System.exit(1);
    }
    try (ScratchDirectory scratch = new ScratchDirectory(null);
        JavaSparkContext context = new JavaSparkContext("local[*]", "connectors")) {
      if (groups.contains("files")) {
        new Scans(context, scratch.path()).run();
      }
      if (groups.contains("lookups")) {
        new Lookups(context, scratch.path()).run();
      }
    }
  }
}
