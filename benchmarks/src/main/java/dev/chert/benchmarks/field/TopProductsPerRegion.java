package dev.chert.benchmarks.field;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** The three products that sell the most units in each region: sum, group, sort each group. */
public final class TopProductsPerRegion {
  private static final int TOP_N = 3;

  private TopProductsPerRegion() {}

  public static Object run(JavaSparkContext sc, String dir) {
    JavaPairRDD<Tuple2<String, String>, Long> units =
        sc.textFile(dir + "/sales.csv")
            .filter(line -> !line.startsWith("order_id"))
            .mapToPair(
                line -> {
                  String[] tokens = line.split(",");
                  return new Tuple2<>(new Tuple2<>(tokens[2], tokens[3]), Long.valueOf(tokens[4]));
                })
            .reduceByKey((x, y) -> x + y);

    Map<String, List<Tuple2<String, Long>>> top =
        units
            .mapToPair(t -> new Tuple2<>(t._1._1, new Tuple2<>(t._1._2, t._2)))
            .groupByKey()
            .mapValues(TopProductsPerRegion::best)
            .collectAsMap();
    return new TreeMap<>(top);
  }

  private static List<Tuple2<String, Long>> best(Iterable<Tuple2<String, Long>> products) {
    List<Tuple2<String, Long>> sorted = new ArrayList<>();
    products.forEach(sorted::add);
    sorted.sort(new ByCount().reversed());
    return new ArrayList<>(sorted.subList(0, Math.min(TOP_N, sorted.size())));
  }
}
