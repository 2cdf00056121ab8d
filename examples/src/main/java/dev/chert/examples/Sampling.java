package dev.chert.examples;

import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** Draws samples of the numbers below 100. A seed picks the same rows on Chert as on Spark. */
public final class Sampling {
  private static final long SEED = 42;

  private Sampling() {}

  public static void main(String[] args) {
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("sampling"))) {
      JavaRDD<Integer> numbers = sc.parallelize(IntStream.range(0, 100).boxed().toList(), 4);

      System.out.println("about a tenth: " + numbers.sample(false, 0.1, SEED).collect());
      System.out.println("with replacement: " + numbers.sample(true, 0.1, SEED).collect());
      System.out.println("exactly five: " + numbers.takeSample(false, 5, SEED));

      JavaRDD<Integer>[] parts = numbers.randomSplit(new double[] {0.8, 0.2}, SEED);
      System.out.println("training and test: " + parts[0].count() + " and " + parts[1].count());

      JavaRDD<Integer> mostlyEven =
          numbers.keyBy(n -> n % 2).sampleByKey(false, Map.of(0, 0.2, 1, 0.04), SEED).values();
      System.out.println("mostly even: " + mostlyEven.collect());
    }
  }
}
