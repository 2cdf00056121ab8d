package dev.chert.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Small inputs for the contract programs. */
final class Rows {
  private Rows() {}

  static JavaRDD<Integer> range(JavaSparkContext sc, int rows, int partitions) {
    return sc.parallelize(IntStream.range(0, rows).boxed().toList(), partitions);
  }

  /** Each key, paired with its position in the list. */
  static <K> JavaPairRDD<K, Integer> numbered(JavaSparkContext sc, List<K> keys, int partitions) {
    List<Tuple2<K, Integer>> pairs = new ArrayList<>();
    for (K key : keys) {
      pairs.add(new Tuple2<>(key, pairs.size()));
    }
    return sc.parallelizePairs(pairs, partitions);
  }
}
