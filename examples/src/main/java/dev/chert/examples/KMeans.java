package dev.chert.examples;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Finds the centres of three clouds of points: assign each point to a centre, average, repeat. */
public final class KMeans {
  private static final int CLUSTERS = 3;
  private static final int ROUNDS = 5;

  record Point(double x, double y) implements Serializable {
    Point plus(Point other) {
      return new Point(x + other.x, y + other.y);
    }

    double squaredDistance(Point other) {
      return (x - other.x) * (x - other.x) + (y - other.y) * (y - other.y);
    }
  }

  private KMeans() {}

  public static void main(String[] args) {
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("k-means"))) {
      JavaRDD<Point> points = sc.parallelize(clouds(), 2).cache();
      Point[] centres = points.take(CLUSTERS).toArray(new Point[0]);

      for (int round = 0; round < ROUNDS; round++) {
        points
            .mapToPair(point -> new Tuple2<>(nearest(centres, point), new Tuple2<>(point, 1)))
            .reduceByKey((a, b) -> new Tuple2<>(a._1().plus(b._1()), a._2() + b._2()))
            .mapValues(sum -> new Point(sum._1().x() / sum._2(), sum._1().y() / sum._2()))
            .collectAsMap()
            .forEach((cluster, centre) -> centres[cluster] = centre);
      }

      for (Point centre : centres) {
        System.out.printf("%.3f\t%.3f%n", centre.x(), centre.y());
      }
    }
  }

  private static int nearest(Point[] centres, Point point) {
    int nearest = 0;
    for (int i = 1; i < centres.length; i++) {
      if (point.squaredDistance(centres[i]) < point.squaredDistance(centres[nearest])) {
        nearest = i;
      }
    }
    return nearest;
  }

  /** Points around (0, 0), (5, 10) and (10, 20). */
  private static List<Point> clouds() {
    Random random = new Random(1);
    List<Point> points = new ArrayList<>();
    for (int i = 0; i < 6_000; i++) {
      int cloud = i % CLUSTERS;
      points.add(new Point(5 * cloud + random.nextGaussian(), 10 * cloud + random.nextGaussian()));
    }
    return points;
  }
}
