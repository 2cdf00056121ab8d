package dev.chert.benchmarks.field;

import java.io.Serializable;
import org.apache.spark.api.java.JavaSparkContext;

/** TPC-H's first query, the pricing summary, with a row class and a mutable accumulator. */
public final class TpchQ1 {
  private TpchQ1() {}

  static class LineItem implements Serializable {
    final long orderKey;
    final double quantity;
    final double extendedPrice;
    final double discount;
    final double tax;
    final String returnFlag;
    final String lineStatus;
    final String shipDate;
    final String shipMode;

    LineItem(String line) {
      String[] p = line.split("\\|");
      orderKey = Long.parseLong(p[0]);
      quantity = Double.parseDouble(p[4]);
      extendedPrice = Double.parseDouble(p[5]);
      discount = Double.parseDouble(p[6]);
      tax = Double.parseDouble(p[7]);
      returnFlag = p[8];
      lineStatus = p[9];
      shipDate = p[10];
      shipMode = p[14];
    }
  }

  static class Summary implements Serializable {
    double quantity;
    double basePrice;
    double discountedPrice;
    double charge;
    double discount;
    long count;

    Summary add(LineItem item) {
      double discounted = item.extendedPrice * (1 - item.discount);
      quantity += item.quantity;
      basePrice += item.extendedPrice;
      discountedPrice += discounted;
      charge += discounted * (1 + item.tax);
      discount += item.discount;
      count++;
      return this;
    }

    Summary merge(Summary other) {
      quantity += other.quantity;
      basePrice += other.basePrice;
      discountedPrice += other.discountedPrice;
      charge += other.charge;
      discount += other.discount;
      count += other.count;
      return this;
    }

    @Override
    public String toString() {
      return String.format(
          "%.0f|%.0f|%.0f|%.0f|%.2f|%.4f|%d",
          quantity, basePrice, discountedPrice, charge, quantity / count, discount / count, count);
    }
  }

  public static Object run(JavaSparkContext sc, String dir) {
    return sc.textFile(dir + "/lineitem.tbl")
        .map(LineItem::new)
        .filter(item -> item.shipDate.compareTo("1998-09-02") <= 0)
        .keyBy(item -> item.returnFlag + "|" + item.lineStatus)
        .aggregateByKey(new Summary(), Summary::add, Summary::merge)
        .sortByKey()
        .collect();
  }
}
