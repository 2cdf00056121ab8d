package dev.chert.conformance;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** The order in which a function meets values, and how often a zero enters. */
final class Folds {
  private Folds() {}

  static void run(JavaSparkContext sc) {
    for (int n : new int[] {1, 2, 3, 9}) {
      JavaRDD<Integer> numbers = Rows.range(sc, 12, n);
      JavaPairRDD<Integer, Integer> pairs = numbers.keyBy(x -> x % 3);
      Show.value("fold " + n, () -> numbers.fold(100, Integer::sum));
      Show.value("aggregate " + n, () -> numbers.aggregate(100L, (sum, x) -> sum + x, Long::sum));
      Show.value(
          "treeAggregate " + n, () -> numbers.treeAggregate(100L, (sum, x) -> sum + x, Long::sum));
      Show.value("treeReduce " + n, () -> numbers.treeReduce(Integer::sum));
      Show.partitions("halving " + n, () -> pairs.reduceByKey((a, b) -> (a + b) / 2));
      Show.partitions("foldByKey " + n, () -> pairs.foldByKey(7, (a, b) -> a * 3 - b));
      Show.partitions(
          "brackets " + n,
          () ->
              pairs.combineByKey(
                  x -> "c" + x,
                  (s, x) -> "(" + s + "," + x + ")",
                  (a, b) -> "[" + a + "|" + b + "]"));
      Show.partitions(
          "mutable zero " + n,
          () ->
              pairs.<List<Integer>>aggregateByKey(
                  new ArrayList<>(List.of(-1)), Folds::append, Folds::concatenate));
      Show.partitions(
          "floating-point sums " + n,
          () ->
              Rows.range(sc, 5_000, n)
                  .mapToPair(x -> new Tuple2<>(x % 7, 1.0 / (x + 1)))
                  .reduceByKey(Double::sum)
                  .mapValues(Double::doubleToLongBits));
    }
    JavaPairRDD<Integer, Integer> hashed =
        Rows.range(sc, 12, 3).keyBy(x -> x % 3).partitionBy(new HashPartitioner(2));
    Show.partitions(
        "no merge when partitioned",
        () ->
            hashed.aggregateByKey("", new HashPartitioner(2), (s, x) -> s + x, (a, b) -> "merged"));
    Show.partitions(
        "int overflow",
        () ->
            Rows.range(sc, 3_000, 2)
                .mapToPair(x -> new Tuple2<>(x % 2, x * 1_000_003))
                .reduceByKey(Integer::sum));
    Show.value("one partition folds left", () -> Rows.range(sc, 9, 1).reduce((a, b) -> a * 2 - b));
    Show.value("stats", () -> Rows.range(sc, 100, 1).mapToDouble(x -> x / 8.0).stats());
    Show.value(
        "histogram",
        () -> Arrays.toString(Rows.range(sc, 100, 3).mapToDouble(x -> x * x).histogram(4)._2()));

    JavaPairRDD<String, Integer> left = Rows.numbered(sc, List.of("a", "b", "a", "c", "a"), 2);
    JavaPairRDD<String, Integer> right = Rows.numbered(sc, List.of("d", "a", "b", "a"), 3);
    Show.partitions("join", () -> left.join(right));
    Show.partitions("leftOuterJoin", () -> left.leftOuterJoin(right));
    Show.partitions("rightOuterJoin", () -> left.rightOuterJoin(right));
    Show.partitions("fullOuterJoin", () -> left.fullOuterJoin(right));
    Show.partitions("cogroup of three", () -> left.cogroup(right, left));
    Show.partitions("groupBy", () -> Rows.range(sc, 10, 3).groupBy(x -> x % 4));
  }

  private static List<Integer> append(List<Integer> list, int value) {
    list.add(value);
    return list;
  }

  private static List<Integer> concatenate(List<Integer> a, List<Integer> b) {
    a.addAll(b);
    return a;
  }
}
