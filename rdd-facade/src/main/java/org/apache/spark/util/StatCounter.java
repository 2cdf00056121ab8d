package org.apache.spark.util;

import java.io.Serializable;
import scala.collection.IterableOnce;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;

/**
 * Count, mean, variance and extremes in one pass, by Welford's update and Chan's merge. The order
 * of the floating-point operations decides the last digits, so it must stay as it is.
 */
public class StatCounter implements Serializable {
  // Spark's number and field names, so that either engine reads the other's object files.
  private static final long serialVersionUID = 3947683988221751428L;

  private long n;
  private double mu;
  private double m2;
  private double maxValue = Double.NEGATIVE_INFINITY;
  private double minValue = Double.POSITIVE_INFINITY;

  public StatCounter() {}

  public StatCounter(IterableOnce<Object> values) {
    merge(values);
  }

  public static StatCounter apply(IterableOnce<Object> values) {
    return new StatCounter(values);
  }

  public static StatCounter apply(Seq<Object> values) {
    return new StatCounter(values);
  }

  public StatCounter merge(double value) {
    double deviation = value - mu;
    n++;
    mu += deviation / n;
    m2 += deviation * (value - mu);
    maxValue = Math.max(maxValue, value);
    minValue = Math.min(minValue, value);
    return this;
  }

  public final StatCounter merge(IterableOnce<Object> values) {
    for (Iterator<Object> rest = values.iterator(); rest.hasNext(); ) {
      merge((double) rest.next());
    }
    return this;
  }

  public StatCounter merge(StatCounter other) {
    if (other.n == 0) {
      return this;
    }
    long total = n + other.n;
    double gap = other.mu - mu;
    m2 = n == 0 ? other.m2 : m2 + (other.m2 + gap * gap * n * other.n / total);
    mu = n == 0 ? other.mu : mergedMean(other, gap, total);
    n = total;
    maxValue = Math.max(maxValue, other.maxValue);
    minValue = Math.min(minValue, other.minValue);
    return this;
  }

  /** Corrects the mean of a much larger side, which loses fewer digits than weighing both. */
  private double mergedMean(StatCounter other, double gap, long total) {
    if (other.n * 10 < n) {
      return mu + gap * other.n / total;
    }
    return n * 10 < other.n ? other.mu - gap * n / total : (mu * n + other.mu * other.n) / total;
  }

  public StatCounter copy() {
    return new StatCounter().merge(this);
  }

  public long count() {
    return n;
  }

  public double mean() {
    return mu;
  }

  public double sum() {
    return n * mu;
  }

  public double max() {
    return maxValue;
  }

  public double min() {
    return minValue;
  }

  public double variance() {
    return popVariance();
  }

  public double popVariance() {
    return n == 0 ? Double.NaN : m2 / n;
  }

  public double sampleVariance() {
    return n <= 1 ? Double.NaN : m2 / (n - 1);
  }

  public double stdev() {
    return popStdev();
  }

  public double popStdev() {
    return Math.sqrt(popVariance());
  }

  public double sampleStdev() {
    return Math.sqrt(sampleVariance());
  }

  @Override
  public String toString() {
    return String.format(
        "(count: %d, mean: %f, stdev: %f, max: %f, min: %f)", n, mu, stdev(), max(), min());
  }
}
