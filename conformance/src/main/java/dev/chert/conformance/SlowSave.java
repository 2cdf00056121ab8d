package dev.chert.conformance;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Shuffles 4 MB of lines and saves them. Halfway through the save it prints a line, and waits until
 * a file exists. If the save fails, it says why and counts some rows. Usage: {@code SlowSave
 * OUT_DIR FILE}.
 */
public final class SlowSave {
  static final int LINES = 4000;

  private SlowSave() {}

  public static void main(String[] args) {
    String awaited = args[1];
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
      JavaRDD<String> lines =
          Rows.range(sc, LINES, 2).map(n -> n + " " + "x".repeat(1000)).repartition(2);
      try {
        lines.map(line -> pauseHalfway(line, awaited)).saveAsTextFile(args[0]);
      } catch (Exception e) {
        Throwable first = e;
        while (first.getCause() != null) {
          first = first.getCause();
        }
        System.out.println("failed: " + first.getMessage());
        System.out.println("still counts " + Rows.range(sc, 10, 2).distinct().count());
      }
    }
  }

  private static String pauseHalfway(String line, String awaited) throws InterruptedException {
    if (line.startsWith(LINES / 2 + " ") && !Files.exists(Path.of(awaited))) {
      System.out.println("halfway");
      while (!Files.exists(Path.of(awaited))) {
        Thread.sleep(20);
      }
    }
    return line;
  }
}
