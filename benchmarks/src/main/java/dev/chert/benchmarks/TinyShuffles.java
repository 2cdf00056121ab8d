package dev.chert.benchmarks;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** A thousand shuffle jobs of a hundred rows each, as in a test suite: all of it is overhead. */
final class TinyShuffles {
  private TinyShuffles() {}

  static long run(JavaSparkContext sc) {
    long digest = 0;
    for (int job = 0; job < 1_000; job++) {
      List<Integer> rows = IntStream.range(job, job + 100).boxed().toList();
      List<Tuple2<Integer, Integer>> sums =
          sc.parallelize(rows, 2)
              .mapToPair(n -> new Tuple2<>(n % 10, n))
              .reduceByKey(Integer::sum)
              .collect();
      for (Tuple2<Integer, Integer> sum : sums) {
        digest = (digest * 31 + sum._1()) * 31 + sum._2();
      }
    }
    return digest;
  }
}
