package org.apache.spark.partial;

import org.jspecify.annotations.Nullable;

/** An estimate, and the interval that holds the true value with the given confidence. */
public class BoundedDouble {
  private final double mean;
  private final double confidence;
  private final double low;
  private final double high;

  public BoundedDouble(double mean, double confidence, double low, double high) {
    this.mean = mean;
    this.confidence = confidence;
    this.low = low;
    this.high = high;
  }

  public double mean() {
    return mean;
  }

  public double confidence() {
    return confidence;
  }

  public double low() {
    return low;
  }

  public double high() {
    return high;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BoundedDouble that
        && mean == that.mean
        && confidence == that.confidence
        && low == that.low
        && high == that.high;
  }

  @Override
  public int hashCode() {
    return Double.hashCode(mean)
        ^ Double.hashCode(confidence)
        ^ Double.hashCode(low)
        ^ Double.hashCode(high);
  }

  @Override
  public String toString() {
    return String.format("[%.3f, %.3f]", low, high);
  }
}
