package dev.chert.conformance;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Runs all kinds of small jobs in one context, releasing nothing by hand. After a fifth of them and
 * after all, prints the kB of heap, the resident kB, the threads, the open files and the classes.
 * Usage: {@code Endurance WORK_DIR JOBS}. Needs Linux.
 */
public final class Endurance {
  private static final int JOBS_PER_ROUND = 10;

  private Endurance() {}

  public static void main(String[] args) throws Exception {
    Path work = Files.createDirectories(Path.of(args[0]));
    int rounds = Integer.parseInt(args[1]) / JOBS_PER_ROUND;
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
      for (int round = 1; round <= rounds; round++) {
        runRound(sc, round, work.resolve("out-" + round).toString());
        if (round == rounds / 5 || round == rounds) {
          printUse(sc);
        }
      }
    }
  }

  private static void runRound(JavaSparkContext sc, int round, String out) {
    var offset = sc.broadcast(round);
    var seen = sc.sc().longAccumulator();
    JavaRDD<Integer> numbers = Rows.range(sc, 200, 2).map(n -> n + offset.value()).cache();
    JavaPairRDD<String, Integer> pairs =
        numbers.mapToPair(n -> new Tuple2<>("k" + (n + round) % 20, n));
    numbers.foreach(n -> seen.add(1));
    pairs.reduceByKey(Integer::sum).sortByKey().saveAsTextFile(out);
    List<Long> counts =
        List.of(
            seen.sum(),
            sc.textFile(out).count(),
            (long) sc.textFile(out).take(1).size(),
            pairs.join(pairs).count(),
            pairs.groupByKey().count(),
            numbers.distinct().count());
    if (!counts.equals(List.of(200L, 20L, 1L, 2000L, 20L, 200L))) {
      throw new IllegalStateException("Round " + round + " counted " + counts);
    }
    pairs.groupByKey().countAsync().cancel(true);
    try {
      pairs.mapValues(n -> 1 / (n - round - 150)).groupByKey().saveAsTextFile(out + "-failed");
    } catch (Exception expected) {
      return;
    }
    throw new IllegalStateException("Round " + round + " divided by zero");
  }

  private static void printUse(JavaSparkContext sc) throws IOException {
    // The job in between frees the blocks of what the first collection found.
    System.gc();
    Rows.range(sc, 1, 1).count();
    System.gc();
    var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    try (Stream<String> status = Files.lines(Path.of("/proc/self/status"))) {
      System.out.printf(
          "%d %s %d %d %d%n",
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10,
          status
              .filter(line -> line.startsWith("VmRSS"))
              .findAny()
              .orElseThrow()
              .replaceAll("\\D", ""),
          ManagementFactory.getThreadMXBean().getThreadCount(),
          system.getOpenFileDescriptorCount(),
          ManagementFactory.getClassLoadingMXBean().getLoadedClassCount());
    }
  }
}
