package dev.chert.conformance;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Rows that stand in many pairs: in a cartesian product, a join, or under one key. */
final class Products {
  private static final class Tally implements Serializable {
    private final int id;
    private int count;

    Tally(int id) {
      this.id = id;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Tally that && id == that.id;
    }

    @Override
    public int hashCode() {
      return id;
    }

    @Override
    public String toString() {
      return id + ":" + count;
    }
  }

  private Products() {}

  static void run(JavaSparkContext sc) {
    JavaRDD<Integer> numbers = Rows.range(sc, 150, 1);
    Map<String, JavaRDD<?>> sides = new LinkedHashMap<>();
    sides.put("parallelized", numbers);
    sides.put("cached", numbers.map(n -> new Tuple2<>("name " + n, n)).cache());
    sides.put("shuffled", numbers.map(Tally::new).repartition(1));
    sides.put("of two kinds", numbers.<Object>map(n -> n == 120 ? "odd" : n).cache());
    sides.forEach(
        (name, side) ->
            Show.partitions(
                name,
                () ->
                    side.cartesian(numbers)
                        .map(Object::hashCode)
                        .union(numbers.cartesian(side).map(Object::hashCode))));
    Show.value(
        "an empty side", () -> numbers.cartesian(numbers.filter(n -> n < 0).cache()).count());

    LongAccumulator calls = sc.sc().longAccumulator();
    Show.value(
        "the right side is computed again",
        () ->
            List.of(
                numbers
                    .cartesian(
                        numbers.map(
                            n -> {
                              calls.add(1);
                              return n;
                            }))
                    .count(),
                calls.value()));

    JavaPairRDD<Tally, Integer> byTally =
        Rows.range(sc, 60, 1).mapToPair(n -> new Tuple2<>(new Tally(n % 9), n));
    Show.partitions(
        "a subtraction has one object for a key",
        () ->
            byTally
                .subtractByKey(byTally.filter(pair -> pair._2() == 3))
                .map(pair -> ++pair._1().count));
    Show.partitions(
        "long values in a join",
        () ->
            numbers
                .keyBy(n -> n % 4)
                .leftOuterJoin(
                    Rows.range(sc, 3, 1).mapToPair(n -> new Tuple2<>(n, "x".repeat(900 + n))))
                .map(pair -> java.util.Optional.of(pair._2()).hashCode()));
  }

  static void changingACache(JavaSparkContext sc) {
    JavaRDD<Integer> numbers = Rows.range(sc, 150, 1);
    JavaRDD<Tally> tallies = numbers.map(Tally::new).cache();
    Show.value(
        "changes to a cache",
        () -> {
          tallies.cartesian(tallies).foreach(pair -> pair._2().count += pair._1().count % 3 + 1);
          return tallies.collect();
        });
    Show.value(
        "changes before the product",
        () ->
            tallies
                .map(tally -> tally.count++)
                .cartesian(tallies)
                .map(pair -> pair._1() ^ pair._2().count)
                .reduce(Integer::sum));
    Show.value(
        "changes to copies",
        () ->
            numbers
                .cartesian(tallies.repartition(1))
                .map(pair -> ++pair._2().count)
                .reduce(Integer::sum));
  }
}
