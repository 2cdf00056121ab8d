package dev.chert.benchmarks.field;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Finds pages that link to each other, and the distribution of their degrees. */
public final class MutualLinks {
  private MutualLinks() {}

  public static Object run(JavaSparkContext sc, String dir) {
    JavaPairRDD<Long, Long> edges =
        sc.textFile(dir + "/links.txt")
            .mapToPair(MutualLinks::parseEdge)
            .filter(edge -> !edge._1().equals(edge._2()))
            .cache();

    JavaPairRDD<Long, Long> mutual = edges.intersection(edges.mapToPair(Tuple2::swap));
    Map<Integer, Long> degrees =
        mutual
            .groupByKey()
            .map(
                page -> {
                  int degree = 0;
                  for (Iterator<Long> it = page._2().iterator(); it.hasNext(); it.next()) {
                    degree++;
                  }
                  return degree;
                })
            .countByValue();
    long neverLinkedTo = edges.keys().distinct().subtract(edges.values()).count();

    edges.unpersist();
    return List.of(new TreeMap<>(degrees).headMap(5), neverLinkedTo);
  }

  private static Tuple2<Long, Long> parseEdge(String line) {
    int space = line.indexOf(' ');
    return Tuple2.apply(
        Long.parseLong(line.substring(0, space)), Long.parseLong(line.substring(space + 1)));
  }
}
