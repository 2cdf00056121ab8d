package dev.chert.benchmarks.field;

import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFunction;
import scala.Tuple2;

/** Distinct users per day, by way of a concatenated key, in the style of Java 7. */
public final class DailyActiveUsers {
  private DailyActiveUsers() {}

  public static Object run(JavaSparkContext sc, String dir) {
    JavaRDD<String> visits =
        sc.textFile(dir + "/events.tsv")
            .map(
                new Function<String, String>() {
                  @Override
                  public String call(String s) throws Exception {
                    String[] arr = s.split("\t");
                    long day = Long.parseLong(arr[1]) / 86400;
                    return day + "_" + arr[0];
                  }
                });

    JavaPairRDD<String, Integer> ones =
        visits
            .distinct()
            .mapToPair(
                new PairFunction<String, String, Integer>() {
                  @Override
                  public Tuple2<String, Integer> call(String s) throws Exception {
                    return new Tuple2<String, Integer>(s.split("_")[0], 1);
                  }
                });

    JavaPairRDD<String, Integer> perDay =
        ones.reduceByKey(
            new Function2<Integer, Integer, Integer>() {
              @Override
              public Integer call(Integer v1, Integer v2) throws Exception {
                return v1 + v2;
              }
            });
    return perDay.sortByKey().take(7);
  }
}
