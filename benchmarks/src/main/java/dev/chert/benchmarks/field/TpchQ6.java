package dev.chert.benchmarks.field;

import org.apache.spark.api.java.JavaSparkContext;

/** TPC-H's sixth query, the revenue forecast: one filter and one sum. */
public final class TpchQ6 {
  private static final int QUANTITY = 4;
  private static final int PRICE = 5;
  private static final int DISCOUNT = 6;
  private static final int SHIP_DATE = 10;

  private TpchQ6() {}

  public static Object run(JavaSparkContext sc, String dir) {
    int year = 1994;
    String from = year + "-01-01";
    String until = (year + 1) + "-01-01";

    double revenue =
        sc.textFile(dir + "/lineitem.tbl")
            .map(line -> line.split("\\|"))
            .filter(
                row -> row[SHIP_DATE].compareTo(from) >= 0 && row[SHIP_DATE].compareTo(until) < 0)
            .filter(
                row -> {
                  double discount = Double.parseDouble(row[DISCOUNT]);
                  return discount >= 0.05
                      && discount <= 0.07
                      && Integer.parseInt(row[QUANTITY]) < 24;
                })
            .mapToDouble(row -> Double.parseDouble(row[PRICE]) * Double.parseDouble(row[DISCOUNT]))
            .sum();
    return Math.round(revenue);
  }
}
