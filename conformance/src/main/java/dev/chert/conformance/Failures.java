package dev.chert.conformance;

import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Which exception is thrown, and when. */
final class Failures {
  /** A checked exception of the program's own. */
  static final class Planted extends Exception {
    Planted(String message) {
      super(message);
    }
  }

  private Failures() {}

  static void run(JavaSparkContext sc) {
    inFunctions(sc);
    JavaRDD<Integer> numbers = Rows.range(sc, 4, 2);
    Object notSerializable = new Object();
    Show.outcome(
        "function not serializable",
        () -> numbers.map(n -> n + notSerializable.hashCode()).getNumPartitions());
    Show.outcome("comparator not serializable", () -> numbers.top(1, (a, b) -> a - b));
    Show.outcome(
        "collected row not serializable",
        () -> numbers.map(Sharing.NotSerializable::new).collect());
    Show.outcome(
        "shuffled row not serializable",
        () ->
            numbers
                .mapToPair(n -> new Tuple2<>(n, new Sharing.NotSerializable(n)))
                .groupByKey()
                .count());
    Show.outcome("merge on the driver", () -> Rows.range(sc, 2, 2).reduce((a, b) -> fail("merge")));
    Show.outcome("reduce of nothing", () -> Rows.range(sc, 0, 2).reduce(Integer::sum));
    Show.outcome("first of nothing", () -> Rows.range(sc, 0, 2).first());
    Show.outcome(
        "key not comparable", () -> numbers.keyBy(n -> new Tuple2<>(n, n)).sortByKey().collect());
    Show.outcome("zip of unequal partitions", () -> numbers.zip(Rows.range(sc, 4, 3)).collect());
    Show.outcome("zip of unequal rows", () -> numbers.zip(Rows.range(sc, 5, 2)).collect());
    Show.outcome("no partitions", () -> Rows.range(sc, 4, 0).count());
    Show.outcome("negative fraction", () -> numbers.sample(false, -0.5, 1).count());
    Show.outcome(
        "missing input, lazily", () -> sc.textFile("no-such-file").map(String::length) != null);
    Show.outcome("missing input", () -> sc.textFile("no-such-file").count());
    Show.outcome("second context", () -> new JavaSparkContext(new SparkConf()));
    Show.outcome("still usable", numbers::collect);
    sc.stop();
    Show.outcome("stopped context", numbers::count);
  }

  /** One bad row among many, so that it lies in the middle of a batch. */
  private static void inFunctions(JavaSparkContext sc) {
    JavaRDD<Integer> numbers = Rows.range(sc, 5_000, 2);
    JavaRDD<String> text = numbers.map(n -> n == 1_500 ? "15x" : n + ",a");
    Show.outcome(
        "checked exception", () -> numbers.map(n -> n == 1_500 ? fail("row " + n) : n).count());
    Show.outcome("division", () -> numbers.map(n -> 10 / (n - 1_500)).count());
    Show.outcome(
        "parsing",
        () -> text.map(line -> Integer.parseInt(line.split(",")[0])).reduce(Integer::sum));
    Show.outcome(
        "unused column",
        () -> text.map(line -> new Tuple2<>(line, line.split(",")[1])).map(Tuple2::_1).count());
    Show.outcome(
        "null row",
        () -> text.map(line -> line.endsWith("x") ? null : line).map(String::length).count());
    Show.outcome(
        "null pair",
        () ->
            numbers
                .mapToPair(n -> n == 1_500 ? null : new Tuple2<>(n, n))
                .reduceByKey(Integer::sum)
                .count());
    Show.outcome(
        "null from a filter", () -> numbers.filter(n -> n == 1_500 ? null : Boolean.TRUE).count());
    Show.outcome(
        "in a combiner",
        () -> numbers.keyBy(n -> n % 3).reduceByKey((a, b) -> a + 10 / (b - 1_500)).count());
    Show.outcome(
        "in a merge",
        () ->
            numbers
                .keyBy(n -> 0)
                .combineByKey(n -> n, Integer::sum, (a, b) -> fail("merge"))
                .count());
    Show.outcome(
        "the earlier row fails first",
        () ->
            numbers
                .map(n -> n == 1_501 ? fail("first function") : n)
                .map(n -> 10 / (n - 1_500))
                .count());
    Show.outcome("take stops before the bad row", () -> numbers.map(n -> 3_000 / (n - 3)).take(3));
    Show.outcome("take reaches the bad row", () -> numbers.map(n -> 3_000 / (n - 3)).take(4));
  }

  private static Integer fail(String message) throws Planted {
    throw new Planted(message);
  }
}
