package dev.chert.benchmarks.harness;

import dev.chert.benchmarks.Timer;
import dev.chert.datasets.Sizes;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An engine and what it is given.
 *
 * @param memory in bytes: the heap of Spark or Chert, or DuckDB's limit
 */
record Contender(
    String name, Engine engine, int threads, long memory, String jdk, Map<String, String> conf) {
  enum Engine {
    CHERT,
    SPARK,
    DUCKDB
  }

  Contender {
    if (threads < 1) {
      throw new IllegalArgumentException(name + " needs at least one thread");
    }
  }

  boolean runsFirst(Workload job) {
    String earlier = conf.getOrDefault(Timer.AFTER, "");
    return job.name().equals(earlier) || job.groups().contains(earlier);
  }

  /** This contender, changed as {@code NAME:KEY=VALUE,...} says. */
  Contender variant(String text) {
    if (!text.matches("[\\w-]+:[^=,]+=[^,]*(,[^=,]+=[^,]*)*")) {
      throw new IllegalArgumentException(
          "the variant '" + text + "' is not of the form NAME:KEY=VALUE,...");
    }
    String[] nameAndSettings = text.split(":", 2);
    int newThreads = threads;
    long newHeap = memory;
    String newJdk = jdk;
    Map<String, String> newConf = new LinkedHashMap<>(conf);
    for (String setting : nameAndSettings[1].split(",")) {
      String[] pair = setting.split("=", 2);
      if (pair[0].startsWith("spark.")) {
        newConf.put(pair[0], pair[1]);
      } else if (pair[0].equals("threads") && pair[1].matches("\\d{1,9}")) {
        newThreads = Integer.parseInt(pair[1]);
      } else if (pair[0].equals("heap")) {
        newHeap = Sizes.parse(pair[1]);
      } else if (pair[0].equals("jdk")) {
        newJdk = pair[1];
      } else {
        throw new IllegalArgumentException(
            "'" + setting + "' is none of threads=N, heap=SIZE, jdk=DIR and spark.KEY=VALUE");
      }
    }
    return new Contender(nameAndSettings[0], engine, newThreads, newHeap, newJdk, newConf);
  }
}
