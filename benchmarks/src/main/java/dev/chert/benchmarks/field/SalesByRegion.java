package dev.chert.benchmarks.field;

import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Sums revenue by region from a CSV file whose first line is a header. */
public final class SalesByRegion {
  private SalesByRegion() {}

  public static Object run(JavaSparkContext sc, String dir) {
    JavaRDD<String> lines = sc.textFile(dir + "/sales.csv");
    String header = lines.first();

    return lines
        .filter(line -> !line.equals(header))
        .map(line -> line.split(",", -1))
        .filter(cols -> !"N/A".equals(cols[5]))
        .mapToPair(
            cols ->
                new Tuple2<>(
                    cols[2].trim().toUpperCase(),
                    Integer.parseInt(cols[4]) * Double.parseDouble(cols[5])))
        .reduceByKey(Double::sum)
        .sortByKey()
        .map(t -> String.format("%s=%.2f", t._1, t._2))
        .collect();
  }
}
