package dev.chert.benchmarks.field;

import java.io.Serializable;
import java.util.Arrays;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;

/** Gradient descent over cached labelled points, with named function classes. */
public final class LogisticRegression {
  private static final int FEATURES = 4;

  private LogisticRegression() {}

  static class Sample implements Serializable {
    final double label;
    final double[] features;

    Sample(double label, double[] features) {
      this.label = label;
      this.features = features;
    }
  }

  static class Gradient implements Function<Sample, double[]> {
    private final double[] weights;

    Gradient(double[] weights) {
      this.weights = weights;
    }

    @Override
    public double[] call(Sample sample) {
      double margin = 0;
      for (int i = 0; i < FEATURES; i++) {
        margin += weights[i] * sample.features[i];
      }
      double scale = -sample.label / (1 + Math.exp(sample.label * margin));
      double[] gradient = new double[FEATURES];
      for (int i = 0; i < FEATURES; i++) {
        gradient[i] = scale * sample.features[i];
      }
      return gradient;
    }
  }

  public static Object run(JavaSparkContext sc, String dir) {
    JavaRDD<Sample> samples =
        sc.textFile(dir + "/vectors.txt")
            .map(
                line -> {
                  double[] numbers =
                      Arrays.stream(line.split(" ")).mapToDouble(Double::parseDouble).toArray();
                  return new Sample(numbers[0], Arrays.copyOfRange(numbers, 1, numbers.length));
                })
            .cache();
    long count = samples.count();

    double[] weights = new double[FEATURES];
    for (int step = 0; step < 15; step++) {
      double[] gradient =
          samples
              .map(new Gradient(weights))
              .reduce(
                  (a, b) -> {
                    for (int i = 0; i < a.length; i++) {
                      a[i] += b[i];
                    }
                    return a;
                  });
      for (int i = 0; i < FEATURES; i++) {
        weights[i] -= 0.5 * gradient[i] / count;
      }
    }

    samples.unpersist();
    return Arrays.stream(weights).mapToObj(weight -> String.format("%.5f", weight)).toList();
  }
}
