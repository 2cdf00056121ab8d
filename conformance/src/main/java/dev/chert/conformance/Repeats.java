package dev.chert.conformance;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Rows that are repeated, and could be told from their copies: by {@code equals}, or a change. */
final class Repeats {
  /** Enough for each of two tasks to lower. */
  private static final int ROWS = 24_000;

  private static final int RARELY = 300;
  private static final Double MISSING = Double.NaN;

  private static final class Entity implements Serializable {
    private final @Nullable Integer id;
    private final int draft;

    Entity(int number) {
      id = number % RARELY == 0 ? null : Integer.valueOf(number);
      draft = number;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return this == other || (other instanceof Entity that && id != null && id.equals(that.id));
    }

    @Override
    public int hashCode() {
      return draft;
    }
  }

  private Repeats() {}

  static void run(JavaSparkContext sc) {
    JavaPairRDD<Integer, Integer> placed = placed(sc);
    show("a tuple with a NaN", placed, Repeats::scored);
    show("an entity without an id", placed, Entity::new);

    JavaPairRDD<Integer, Integer> often = placed.flatMapValues(id -> List.of(1, 2, 3).iterator());
    Show.value(
        "a mutable value in a join",
        () ->
            placed
                .mapValues(id -> new int[] {id})
                .join(often)
                .map(row -> ++row._2()._1()[0])
                .collect());
    Show.value(
        "one without a column form",
        () ->
            often
                .join(placed.mapValues(id -> new StringBuilder()))
                .map(row -> row._2()._2().append(row._2()._1()).length())
                .collect());

    JavaRDD<Integer> ids = placed.values();
    Show.value(
        "a constant NaN",
        () ->
            ids.map(id -> new Tuple2<>(id % RARELY, id % RARELY == 0 ? MISSING : Double.valueOf(1)))
                .mapPartitions(Repeats::countDistinct)
                .collect());
    Map<Integer, Double> scores = new HashMap<>(Map.of(0, Double.NaN));
    Show.value(
        "a NaN that is looked up",
        () ->
            ids.map(id -> new Tuple2<>(id % RARELY, scores.getOrDefault(id % RARELY, 1.0)))
                .mapPartitions(Repeats::countDistinct)
                .collect());
    Show.value(
        "one box in several rows",
        () ->
            ids.map(id -> id % RARELY == 0 ? Double.NaN : id)
                .flatMap(box -> List.of(new Tuple2<>(0, box), new Tuple2<>(0, box)).iterator())
                .mapPartitions(Repeats::countDistinct)
                .collect());
  }

  static void fromCaches(JavaSparkContext sc) {
    JavaPairRDD<Integer, Integer> placed = placed(sc);
    showCached("a tuple with a NaN", placed, Repeats::scored);
    showCached("an entity without an id", placed, Entity::new);
  }

  private static JavaPairRDD<Integer, Integer> placed(JavaSparkContext sc) {
    return Rows.range(sc, ROWS, 2).keyBy(id -> id).partitionBy(new HashPartitioner(2));
  }

  private static Tuple2<Integer, Double> scored(int id) {
    return new Tuple2<>(id, id % RARELY == 0 ? Double.NaN : id);
  }

  private static <T> void show(
      String kind, JavaPairRDD<Integer, Integer> placed, Function<Integer, T> make) {
    JavaPairRDD<Integer, T> rows = placed.mapValues(make);
    JavaPairRDD<Integer, Integer> twice = placed.flatMapValues(id -> List.of(1, 2).iterator());
    Map<String, JavaRDD<?>> repeated = new LinkedHashMap<>();
    repeated.put("by a flatMap", rows.values().flatMap(row -> List.of(row, row).iterator()));
    repeated.put("by a loop", rows.values().flatMap(row -> thrice(row).iterator()));
    repeated.put("left of a join", rows.join(twice).map(row -> row._2()._1()));
    repeated.put("right of a join", twice.leftOuterJoin(rows).map(row -> row._2()._2().get()));
    repeated.put("by two joins", rows.join(twice).join(placed).map(row -> row._2()._1()._1()));
    repeated.put(
        "from a group",
        rows.cogroup(twice)
            .flatMap(
                both -> {
                  List<T> all = new ArrayList<>();
                  both._2()._2().forEach(partner -> both._2()._1().forEach(all::add));
                  return all.iterator();
                }));
    showDistinct(kind, repeated);
    Show.value(
        kind + ", twice in a row",
        () ->
            countEqual(
                rows.values()
                    .mapToPair(row -> new Tuple2<>(row, row))
                    .glom()
                    .flatMap(List::iterator)));
  }

  private static <T> void showCached(
      String kind, JavaPairRDD<Integer, Integer> placed, Function<Integer, T> make) {
    JavaPairRDD<Integer, T> cached = placed.mapValues(make).cache();
    JavaRDD<T> few = cached.filter(row -> row._1() % 50 == 0).values().cache();
    JavaRDD<Integer> partners = placed.values().filter(id -> id < 200).cache();
    Map<String, JavaRDD<?>> repeated = new LinkedHashMap<>();
    repeated.put("by a union", cached.union(cached).map(Tuple2::_2));
    repeated.put("left of a product", few.cartesian(partners).keys());
    repeated.put("right of a product", partners.cartesian(few).values());
    JavaPairRDD<Integer, Integer> twice = placed.flatMapValues(id -> List.of(1, 2).iterator());
    JavaPairRDD<Integer, T> rows = placed.mapValues(make);
    repeated.put("joined, then cached", rows.join(twice).cache().map(row -> row._2()._1()));
    repeated.put(
        "looped, then cached", rows.values().flatMap(row -> thrice(row).iterator()).cache());
    repeated.put("sampled, then cached", rows.values().sample(true, 3, 1).cache());
    showDistinct(kind, repeated);
    Show.value(kind + ", joined with itself", () -> countEqual(cached.join(cached).values()));
    JavaPairRDD<Integer, T> first = placed.mapValues(make).cache();
    JavaPairRDD<Integer, T> second = first.filter(row -> row._1() >= 0).cache();
    Show.value(
        kind + ", in two caches",
        () -> List.of(first.count(), second.count(), countEqual(first.join(second).values())));
    Show.value(kind + ", times itself", () -> countEqual(few.cartesian(few).map(pair -> pair)));
  }

  private static void showDistinct(String kind, Map<String, JavaRDD<?>> repeated) {
    repeated.forEach(
        (how, all) ->
            Show.value(
                kind + ", " + how, () -> all.mapPartitions(Repeats::countDistinct).collect()));
  }

  private static <T> long countEqual(JavaRDD<Tuple2<T, T>> pairs) {
    return pairs.filter(pair -> pair._1().equals(pair._2())).count();
  }

  private static <T> List<T> thrice(T row) {
    List<T> all = new ArrayList<>();
    while (all.size() < 3) {
      all.add(row);
    }
    return all;
  }

  private static Iterator<Integer> countDistinct(Iterator<?> rows) {
    Set<Object> distinct = new HashSet<>();
    rows.forEachRemaining(distinct::add);
    return List.of(distinct.size()).iterator();
  }
}
