package dev.chert.benchmarks.field;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Lloyd's algorithm on cached arrays, with a captured list of centres that changes between jobs.
 */
public final class KMeans {
  private KMeans() {}

  public static Object run(JavaSparkContext sc, String dir) {
    JavaRDD<double[]> points = sc.textFile(dir + "/vectors.txt").map(KMeans::parsePoint).cache();
    List<double[]> centres = new ArrayList<>(points.take(8));

    for (int iteration = 0; iteration < 8; iteration++) {
      Map<Integer, double[]> moved =
          points
              .mapToPair(p -> new Tuple2<>(closest(p, centres), new Tuple2<>(p, 1)))
              .reduceByKey((a, b) -> new Tuple2<>(add(a._1, b._1), a._2 + b._2))
              .mapValues(sum -> divide(sum._1, sum._2))
              .collectAsMap();
      moved.forEach(centres::set);
    }

    points.unpersist();
    return centres.stream().map(c -> String.format("%.3f/%.3f", c[0], c[1])).toList();
  }

  private static double[] parsePoint(String line) {
    String[] tokens = line.split(" ");
    double[] point = new double[tokens.length - 1];
    for (int i = 1; i < tokens.length; i++) {
      point[i - 1] = Double.parseDouble(tokens[i]);
    }
    return point;
  }

  private static int closest(double[] point, List<double[]> centres) {
    int best = 0;
    double bestDistance = Double.POSITIVE_INFINITY;
    for (int i = 0; i < centres.size(); i++) {
      double distance = squaredDistance(point, centres.get(i));
      if (distance < bestDistance) {
        bestDistance = distance;
        best = i;
      }
    }
    return best;
  }

  private static double squaredDistance(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += Math.pow(a[i] - b[i], 2);
    }
    return sum;
  }

  private static double[] add(double[] a, double[] b) {
    double[] sum = new double[a.length];
    for (int i = 0; i < a.length; i++) {
      sum[i] = a[i] + b[i];
    }
    return sum;
  }

  private static double[] divide(double[] vector, int count) {
    return Arrays.stream(vector).map(x -> x / count).toArray();
  }
}
