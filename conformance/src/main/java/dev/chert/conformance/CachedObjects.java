package dev.chert.conformance;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** A cache holds the objects themselves, so later jobs see what earlier ones did to them. */
final class CachedObjects {
  /** Enough for each of two tasks to lower. */
  private static final int ROWS = 30_000;

  private static final class Account implements Serializable {
    private final int id;
    private final List<Integer> visits = new ArrayList<>();
    private long balance;
    private Object note = "";

    Account(int id) {
      this.id = id;
      visits.add(id);
    }

    Account absorb(Account other) {
      balance += other.balance + 1;
      return this;
    }

    void noteIfRound() {
      if (id % 5000 == 0) {
        note = note + java.util.Optional.of(id).toString();
      }
    }

    @Override
    public String toString() {
      return id + "/" + balance + visits + note;
    }
  }

  private static class Rule implements Serializable {
    boolean admits(Account account) {
      return account.id > 9;
    }
  }

  private static final class Fee extends Rule {
    @Override
    boolean admits(Account account) {
      return --account.balance > 0;
    }
  }

  private record Reading(int value) implements Serializable {}

  private static final Reading MISSING = new Reading(-1);

  private CachedObjects() {}

  static void run(JavaSparkContext sc) {
    JavaRDD<Integer> ids = Rows.range(sc, ROWS, 2).repartition(2);
    show(ids, "foreach", rows -> rows.foreach(row -> row.balance += row.id));
    show(ids, "a map that is counted", rows -> rows.map(row -> row.visits.add(7)).count());
    show(
        ids,
        "behind a filter",
        rows -> rows.filter(row -> row.id > 9).foreach(row -> row.balance++));
    show(ids, "to another class", rows -> rows.foreach(row -> row.note = List.of(row.id)));
    show(ids, "only the first", rows -> rows.map(row -> ++row.balance).take(3));
    show(ids, "in a rare branch", rows -> rows.foreach(Account::noteIfRound));
    show(
        ids,
        "a partition at a time",
        rows -> rows.foreachPartition(all -> all.forEachRemaining(row -> row.balance--)));
    show(ids, "by reduce", rows -> rows.coalesce(1).reduce(Account::absorb));
    show(
        ids,
        "by reduceByKey",
        rows -> rows.keyBy(row -> row.id % 900).reduceByKey(Account::absorb).count());
    show(
        ids,
        "in a second cache",
        rows -> rows.filter(row -> row.id > 9).cache().foreach(row -> row.balance++));
    List<Rule> rules = new ArrayList<>(List.of(new Rule(), new Fee()));
    show(
        ids,
        "by a subclass in a captured list",
        rows -> rows.filter(row -> rules.get(row.id % 500 / 499).admits(row)).count());
    inPlace(ids);
    sharedByCaches(ids);

    JavaRDD<Account> few = ids.map(Account::new).filter(row -> row.id % 1000 == 0).cache();
    Show.value(
        "all other pairs", () -> few.cartesian(few).filter(p -> differ(p._1(), p._2())).count());
    Show.value("met twice", () -> few.union(few).coalesce(1).distinct().count());

    JavaPairRDD<Integer, int[]> copies =
        ids.mapToPair(id -> new Tuple2<>(id, new int[] {1}))
            .persist(StorageLevel.MEMORY_ONLY_SER());
    copies.foreach(pair -> pair._2()[0]++);
    Show.value("serialized", () -> copies.map(pair -> pair._2()[0]).reduce(Integer::sum));
    markers(sc);
    readOften(ids);
  }

  /** Operators whose input is already partitioned get the cache's objects too. */
  private static void inPlace(JavaRDD<Integer> ids) {
    JavaPairRDD<Integer, Integer> placed =
        ids.keyBy(id -> id / 2).partitionBy(new HashPartitioner(2));
    JavaPairRDD<Integer, Long> amounts =
        ids.filter(id -> id % 3 == 0).mapToPair(id -> new Tuple2<>(id / 2, 5L));
    Map<String, Consumer<JavaPairRDD<Integer, Account>>> changes = new LinkedHashMap<>();
    changes.put(
        "left of a join",
        rows -> rows.join(amounts).mapValues(both -> both._1().balance += both._2()).count());
    changes.put(
        "right of a join",
        rows -> amounts.rightOuterJoin(rows).foreach(row -> row._2()._2().balance++));
    changes.put(
        "past two joins",
        rows -> rows.join(amounts).join(amounts).values().foreach(all -> all._1()._1().balance++));
    changes.put(
        "past a group",
        rows -> rows.groupByKey().foreach(group -> group._2().iterator().next().balance++));
    changes.put(
        "past a cogroup",
        rows ->
            rows.cogroup(amounts)
                .foreach(row -> row._2()._1().forEach(each -> each.visits.add(1))));
    changes.put(
        "past a subtraction",
        rows -> rows.subtractByKey(amounts).foreach(row -> row._2().balance++));
    changes.put(
        "past a reducer",
        rows -> rows.reduceByKey((a, b) -> a.id > b.id ? a : b).foreach(row -> row._2().balance++));
    changes.put(
        "past a sort",
        rows ->
            rows.repartitionAndSortWithinPartitions(new HashPartitioner(2))
                .foreach(row -> row._2().balance++));
    changes.put(
        "by the other side",
        rows ->
            System.out.println(
                rows.join(rows.mapValues(row -> ++row.balance))
                    .map(row -> row._2()._1().balance)
                    .reduce(Long::sum)));
    changes.forEach(
        (label, change) -> {
          JavaPairRDD<Integer, Account> accounts = placed.mapValues(Account::new).cache();
          accounts.count();
          change.accept(accounts);
          Show.value(label, () -> accounts.values().map(Account::toString).collect());
          accounts.unpersist();
        });
  }

  /** A job that finds the first cache unchanged does not end the sharing. */
  private static void sharedByCaches(JavaRDD<Integer> ids) {
    JavaRDD<Account> first = ids.map(Account::new).cache();
    JavaPairRDD<Integer, List<Integer>> second =
        first.mapToPair(row -> new Tuple2<>(row.id, row.visits)).cache();
    JavaRDD<List<Integer>> third = second.values().cache();
    third.count();
    second.unpersist(true);
    first.map(row -> row.balance).reduce(Long::sum);
    first.foreach(row -> row.visits.add(1));
    third.foreach(visits -> visits.add(2));
    Show.value("through the first", () -> first.map(Account::toString).collect());
    Show.value("through the third", third::collect);
  }

  private static boolean differ(Account a, Account b) {
    return a != b;
  }

  /** Often enough for Chert to keep the objects that it builds. */
  private static void readOften(JavaRDD<Integer> ids) {
    JavaRDD<String> names = ids.filter(id -> id % 3 == 0).map(id -> "name " + id).cache();
    for (int round = 0; round < 20; round++) {
      Show.value("read again", () -> names.glom().map(all -> all.toString().hashCode()).collect());
    }
  }

  /** A constant keeps its identity within a stage, whatever its {@code equals}. */
  private static void markers(JavaSparkContext sc) {
    JavaRDD<Reading> readings =
        Rows.range(sc, ROWS, 2).repartition(2).map(n -> n % 9 == 0 ? MISSING : new Reading(n));
    Show.value(
        "a marker after sampling",
        () -> readings.sample(false, 0.5, 1).filter(CachedObjects::isMissing).count());
    Show.value(
        "a marker in a cache", () -> readings.cache().filter(CachedObjects::isMissing).count());
  }

  @SuppressWarnings("ReferenceEquality") // It is the subject.
  private static boolean isMissing(Reading reading) {
    return reading == MISSING;
  }

  /** Jobs that change nothing come before and between those that do. */
  private static void show(JavaRDD<Integer> ids, String label, Consumer<JavaRDD<Account>> change) {
    JavaRDD<Account> accounts = ids.map(Account::new).cache();
    accounts.first();
    for (int round = 0; round < 2; round++) {
      accounts.count();
      change.accept(accounts);
    }
    Show.value(label, () -> accounts.map(Account::toString).collect());
    accounts.unpersist();
  }
}
