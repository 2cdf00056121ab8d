package dev.chert.conformance;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;
import scala.Tuple3;

/** How many partitions there are, and which rows each holds. */
final class Partitions {
  static final class ByLength extends Partitioner {
    @Override
    public int numPartitions() {
      return 3;
    }

    @Override
    public int getPartition(Object key) {
      return key.toString().length() % 3;
    }
  }

  private Partitions() {}

  static void run(JavaSparkContext sc) {
    for (int n : new int[] {1, 3, 7, 12}) {
      Show.partitions("parallelize " + n, () -> Rows.range(sc, 10, n));
      Show.partitions("repartition " + n, () -> Rows.range(sc, 20, 3).repartition(n));
      Show.partitions("coalesce " + n, () -> Rows.range(sc, 20, 8).coalesce(n));
    }
    Show.partitions("no rows", () -> Rows.range(sc, 0, 3));
    Show.partitions("empty RDD", sc::emptyRDD);
    Show.partitions("union", () -> Rows.range(sc, 3, 2).union(Rows.range(sc, 4, 3)));
    Show.partitions("cartesian", () -> Rows.range(sc, 3, 2).cartesian(Rows.range(sc, 4, 2)));
    Show.partitions("zip", () -> Rows.range(sc, 5, 2).zip(Rows.range(sc, 5, 2).map(n -> -n)));
    Show.partitions(
        "zipWithIndex", () -> Rows.range(sc, 9, 4).filter(n -> n % 3 > 0).zipWithIndex());
    Show.partitions("zipWithUniqueId", () -> Rows.range(sc, 9, 4).zipWithUniqueId());
    Show.partitions(
        "partition id", () -> Rows.range(sc, 5, 3).map(n -> TaskContext.getPartitionId()));

    JavaPairRDD<Object, Integer> mixed =
        Rows.numbered(
            sc,
            Arrays.asList(
                -7,
                7L,
                "seven",
                null,
                7.5,
                'c',
                true,
                new Tuple2<>(1, "a"),
                new Tuple2<>(1L, "a"),
                new Tuple3<>(1, 2, 3),
                Integer.MIN_VALUE,
                List.of(1, 2)),
            2);
    Show.partitions("hash of mixed keys", () -> mixed.partitionBy(new HashPartitioner(5)));

    JavaPairRDD<String, Integer> words =
        Rows.numbered(sc, List.of("a", "bb", "ccc", "dd", "a", "eeee", "bb"), 2);
    Show.partitions("own partitioner", () -> words.reduceByKey(new ByLength(), Integer::sum));
    JavaPairRDD<String, Integer> hashed = words.partitionBy(new HashPartitioner(3));
    Show.partitions("union under one partitioner", () -> hashed.union(hashed.mapValues(n -> -n)));
    Show.value("kept by mapValues", () -> hashed.mapValues(n -> n).partitioner().isPresent());
    Show.value("kept by filter", () -> hashed.filter(row -> true).partitioner().isPresent());
    Show.value("lost by mapToPair", () -> hashed.mapToPair(row -> row).partitioner().isPresent());
  }

  /** Needs a context in which spark.default.parallelism is not set. */
  static void defaults(JavaSparkContext sc) {
    Show.value("parallelism", () -> List.of(sc.defaultParallelism(), sc.defaultMinPartitions()));
    Show.partitions("parallelize", () -> sc.parallelize(List.of(1, 2, 3)));
    Show.partitions("reduceByKey", () -> pairs(sc, 5).reduceByKey(Integer::sum));
    Show.partitions("distinct", () -> pairs(sc, 3).keys().distinct());
    for (int wide : new int[] {1, 4, 19, 20, 25}) {
      Show.value(
          "join of 2 hashed partitions with " + wide,
          () ->
              pairs(sc, 3)
                  .partitionBy(new HashPartitioner(2))
                  .join(pairs(sc, wide))
                  .getNumPartitions());
    }
    Show.value(
        "join without partitioners", () -> pairs(sc, 3).join(pairs(sc, 7)).getNumPartitions());
  }

  private static JavaPairRDD<Integer, Integer> pairs(JavaSparkContext sc, int partitions) {
    return Rows.range(sc, 12, partitions).keyBy(n -> n % 5);
  }
}
