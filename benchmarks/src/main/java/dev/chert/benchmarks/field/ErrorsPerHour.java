package dev.chert.benchmarks.field;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** Counts failed requests by hour of the day, and malformed lines with an accumulator. */
public final class ErrorsPerHour {
  private ErrorsPerHour() {}

  public static Object run(JavaSparkContext sc, String dir) {
    LongAccumulator malformed = sc.sc().longAccumulator("malformed");

    Map<String, Integer> errors =
        sc.textFile(dir + "/access.log")
            .map(line -> line.split(" "))
            .filter(
                parts -> {
                  if (parts.length < 10) {
                    malformed.add(1);
                    return false;
                  }
                  return parts[8].startsWith("4") || parts[8].startsWith("5");
                })
            .mapToPair(
                parts -> {
                  String time = parts[3];
                  int colon = time.indexOf(':');
                  return new Tuple2<>(time.substring(colon + 1, colon + 3) + "h " + parts[8], 1);
                })
            .reduceByKey((a, b) -> a + b)
            .collectAsMap();

    return List.of(malformed.value(), errors.size(), new TreeMap<>(errors).headMap("02"));
  }
}
