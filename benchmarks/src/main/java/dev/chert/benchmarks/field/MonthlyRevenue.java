package dev.chert.benchmarks.field;

import java.io.Serializable;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Revenue by region and month, in records, with the rows that fail to parse left out. */
public final class MonthlyRevenue {
  private MonthlyRevenue() {}

  record Sale(String date, String region, int quantity, double price) implements Serializable {
    static @Nullable Sale parse(String line) {
      String[] f = line.split(",");
      try {
        return new Sale(f[1], f[2], Integer.parseInt(f[4]), Double.parseDouble(f[5]));
      } catch (NumberFormatException e) {
        return null;
      }
    }

    long cents() {
      return Math.round(price * 100) * quantity;
    }
  }

  record Bucket(String region, String month) implements Serializable {}

  record Totals(long orders, long cents, long largest) implements Serializable {
    static Totals of(Sale sale) {
      return new Totals(1, sale.cents(), sale.cents());
    }

    Totals plus(Totals other) {
      return new Totals(
          orders + other.orders, cents + other.cents, Math.max(largest, other.largest));
    }
  }

  public static Object run(JavaSparkContext sc, String dir) {
    return sc.textFile(dir + "/sales.csv")
        .map(Sale::parse)
        .filter(sale -> sale != null)
        .mapToPair(
            sale ->
                new Tuple2<>(
                    new Bucket(sale.region(), sale.date().substring(0, 7)), Totals.of(sale)))
        .reduceByKey(Totals::plus)
        .map(row -> new Tuple2<>(row._1().month() + " " + row._1().region(), row._2()))
        .sortBy(row -> row._2().cents(), false, 1)
        .take(2);
  }
}
