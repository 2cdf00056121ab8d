package dev.chert.examples;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Joins customers to orders in each way. Customer 3 has no order, and one order has no customer.
 */
public final class Joins {
  private Joins() {}

  public static void main(String[] args) {
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("joins"))) {
      JavaPairRDD<Integer, String> customers =
          sc.parallelizePairs(
              List.of(new Tuple2<>(1, "Ada"), new Tuple2<>(2, "Ben"), new Tuple2<>(3, "Cy")));
      JavaPairRDD<Integer, String> orders =
          sc.parallelizePairs(
              List.of(
                  new Tuple2<>(1, "tea"),
                  new Tuple2<>(2, "ink"),
                  new Tuple2<>(1, "jam"),
                  new Tuple2<>(4, "oil")));

      show("join", customers.join(orders));
      show("leftOuterJoin", customers.leftOuterJoin(orders));
      show("rightOuterJoin", customers.rightOuterJoin(orders));
      show("fullOuterJoin", customers.fullOuterJoin(orders));
      show("cogroup", customers.cogroup(orders));
    }
  }

  private static void show(String title, JavaPairRDD<Integer, ?> rows) {
    System.out.println(title);
    rows.sortByKey().collect().forEach(row -> System.out.println("  " + row));
  }
}
