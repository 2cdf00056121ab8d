package dev.chert.examples;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Averages temperatures by city, carrying a sum and a count through one shuffle. */
public final class AverageByKey {
  private static final List<String> READINGS =
      List.of(
          "Oslo,4.5",
          "Cairo,27.0",
          "Lima,19.5",
          "Oslo,-1.5",
          "Cairo,31.0",
          "Lima,18.0",
          "Oslo,6.0");

  private AverageByKey() {}

  public static void main(String[] args) {
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("average-by-key"))) {
      sc.parallelize(READINGS, 2)
          .map(line -> line.split(","))
          .mapToPair(fields -> new Tuple2<>(fields[0], Double.parseDouble(fields[1])))
          .aggregateByKey(
              new Tuple2<>(0.0, 0L),
              (total, degrees) -> new Tuple2<>(total._1() + degrees, total._2() + 1),
              (a, b) -> new Tuple2<>(a._1() + b._1(), a._2() + b._2()))
          .mapValues(total -> total._1() / total._2())
          .sortByKey()
          .collect()
          .forEach(city -> System.out.println(city._1() + "\t" + city._2()));
    }
  }
}
