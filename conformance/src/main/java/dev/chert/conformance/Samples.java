package dev.chert.conformance;

import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** Seeded sampling picks Spark's rows. */
final class Samples {
  private Samples() {}

  static void run(JavaSparkContext sc) {
    JavaRDD<Integer> numbers = Rows.range(sc, 200, 3);
    // Spark changes its method at a fraction of 0.4.
    for (double fraction : new double[] {0, 0.05, 0.4, 0.41, 1}) {
      Show.partitions("sample " + fraction, () -> numbers.sample(false, fraction, 42));
      Show.partitions("with replacement " + fraction, () -> numbers.sample(true, fraction, -7));
    }
    Show.partitions("with replacement 2.5", () -> numbers.sample(true, 2.5, 1));
    for (int count : new int[] {0, 3, 10, 40, 300}) {
      Show.value("takeSample " + count, () -> numbers.takeSample(false, count, 42));
      Show.value("takeSample with replacement " + count, () -> numbers.takeSample(true, count, 42));
    }
    Show.value(
        "randomSplit",
        () ->
            Stream.of(numbers.randomSplit(new double[] {1, 2, 5}, 9))
                .map(JavaRDD::collect)
                .toList());

    JavaPairRDD<Integer, Integer> pairs = numbers.keyBy(n -> n % 3);
    Map<Integer, Double> fractions = Map.of(0, 0.1, 1, 0.5, 2, 0.1);
    Show.partitions("sampleByKey", () -> pairs.sampleByKey(false, fractions, 5));
    Show.partitions("sampleByKey with replacement", () -> pairs.sampleByKey(true, fractions, 5));
    Show.partitions("sampleByKeyExact", () -> pairs.sampleByKeyExact(false, fractions, 5));
    Show.partitions(
        "after a shuffle",
        () -> numbers.keyBy(n -> "k" + n % 90).reduceByKey(Integer::sum, 2).sample(false, 0.3, 11));
  }
}
