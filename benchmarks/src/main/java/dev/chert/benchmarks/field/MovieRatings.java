package dev.chert.benchmarks.field;

import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFunction;
import scala.Tuple2;

/** The best-rated films with enough ratings, joined to their titles, in the style of Java 7. */
public final class MovieRatings {
  private MovieRatings() {}

  public static Object run(JavaSparkContext sc, String dir) {
    final int minimumRatings = 10;

    JavaPairRDD<String, Tuple2<Double, Integer>> ratings =
        sc.textFile(dir + "/ratings.dat")
            .mapToPair(
                new PairFunction<String, String, Tuple2<Double, Integer>>() {
                  @Override
                  public Tuple2<String, Tuple2<Double, Integer>> call(String line) {
                    String[] split = line.split("::");
                    return new Tuple2<>(split[1], new Tuple2<>(Double.valueOf(split[2]), 1));
                  }
                });

    JavaPairRDD<String, Tuple2<Double, Integer>> totals =
        ratings
            .reduceByKey(
                new Function2<
                    Tuple2<Double, Integer>, Tuple2<Double, Integer>, Tuple2<Double, Integer>>() {
                  @Override
                  public Tuple2<Double, Integer> call(
                      Tuple2<Double, Integer> x, Tuple2<Double, Integer> y) {
                    return new Tuple2<>(x._1 + y._1, x._2 + y._2);
                  }
                })
            .filter(
                new Function<Tuple2<String, Tuple2<Double, Integer>>, Boolean>() {
                  @Override
                  public Boolean call(Tuple2<String, Tuple2<Double, Integer>> movie) {
                    return movie._2._2 >= minimumRatings;
                  }
                });

    JavaPairRDD<String, String> titles =
        sc.textFile(dir + "/movies.dat")
            .mapToPair(
                new PairFunction<String, String, String>() {
                  @Override
                  public Tuple2<String, String> call(String line) {
                    return new Tuple2<>(line.split("::")[0], line.split("::")[1]);
                  }
                });

    return totals
        .join(titles)
        .mapToPair(
            new PairFunction<
                Tuple2<String, Tuple2<Tuple2<Double, Integer>, String>>, Double, String>() {
              @Override
              public Tuple2<Double, String> call(
                  Tuple2<String, Tuple2<Tuple2<Double, Integer>, String>> t) {
                return new Tuple2<>(t._2._1._1 / t._2._1._2, t._2._2);
              }
            })
        .sortByKey(false)
        .take(3);
  }
}
