package dev.chert.examples;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Ranks the pages of a small site. In each round a page shares its rank among its links. */
public final class PageRank {
  private static final List<String> LINKS =
      List.of(
          "home docs",
          "home blog",
          "home about",
          "docs home",
          "docs api",
          "api docs",
          "blog home",
          "blog docs",
          "about home");
  private static final double DAMPING = 0.85;
  private static final int ROUNDS = 10;

  private PageRank() {}

  public static void main(String[] args) {
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("page-rank"))) {
      JavaPairRDD<String, Iterable<String>> links =
          sc.parallelize(LINKS, 2)
              .map(link -> link.split(" "))
              .mapToPair(ends -> new Tuple2<>(ends[0], ends[1]))
              .groupByKey()
              .cache();

      JavaPairRDD<String, Double> ranks = links.mapValues(targets -> 1.0);
      for (int round = 0; round < ROUNDS; round++) {
        ranks =
            links
                .join(ranks)
                .values()
                .flatMapToPair(page -> shares(page._1(), page._2()))
                .reduceByKey(Double::sum)
                .mapValues(received -> 1 - DAMPING + DAMPING * received);
      }

      ranks
          .mapToPair(Tuple2::swap)
          .sortByKey(false)
          .collect()
          .forEach(page -> System.out.printf("%.4f\t%s%n", page._1(), page._2()));
    }
  }

  private static Iterator<Tuple2<String, Double>> shares(Iterable<String> links, double rank) {
    List<String> targets = new ArrayList<>();
    links.forEach(targets::add);
    return targets.stream().map(target -> new Tuple2<>(target, rank / targets.size())).iterator();
  }
}
