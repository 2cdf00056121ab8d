package dev.chert.benchmarks.field;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Five rounds of PageRank over cached adjacency lists. */
public final class PageRank {
  private static final Pattern BLANKS = Pattern.compile("\\s+");

  private PageRank() {}

  public static Object run(JavaSparkContext sc, String dir) {
    JavaPairRDD<String, Iterable<String>> outgoing =
        sc.textFile(dir + "/links.txt")
            .mapToPair(
                line -> {
                  String[] ends = BLANKS.split(line);
                  return new Tuple2<>(ends[0], ends[1]);
                })
            .distinct()
            .groupByKey()
            .cache();

    JavaPairRDD<String, Double> scores = outgoing.mapValues(targets -> 1.0);
    for (int round = 0; round < 5; round++) {
      scores =
          outgoing
              .join(scores)
              .values()
              .flatMapToPair(
                  page -> {
                    double share = page._2() / Iterables.size(page._1());
                    List<Tuple2<String, Double>> shares = new ArrayList<>();
                    for (String target : page._1()) {
                      shares.add(new Tuple2<>(target, share));
                    }
                    return shares.iterator();
                  })
              .reduceByKey(Double::sum)
              .mapValues(received -> 0.15 + 0.85 * received);
    }

    List<Tuple2<String, Long>> best =
        scores.mapValues(score -> Math.round(score * 1000)).top(5, new ByCount());
    outgoing.unpersist();
    return best;
  }
}
