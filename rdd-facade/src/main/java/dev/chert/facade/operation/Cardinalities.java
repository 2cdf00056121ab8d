package dev.chert.facade.operation;

import com.clearspring.analytics.stream.cardinality.CardinalityMergeException;
import com.clearspring.analytics.stream.cardinality.HyperLogLogPlus;
import dev.chert.facade.Failures;
import dev.chert.lowering.Fold;
import org.apache.spark.Partitioner;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;

/**
 * Approximate distinct counts, by the HyperLogLog library that Spark uses, for its very numbers.
 */
public final class Cardinalities {
  private Cardinalities() {}

  public static long ofRows(RDD<?> rdd, double relativeError) {
    var zero = new HyperLogLogPlus(precision(relativeError), 0);
    return Folds.aggregate(
            rdd, "countApproxDistinct", zero, Cardinalities::add, Cardinalities::merge)
        .cardinality();
  }

  public static <R> RDD<R> byKey(RDD<?> pairs, double relativeError, Partitioner partitioner) {
    String name = "countApproxDistinctByKey";
    int precision = precision(relativeError);
    Fold fold = Fold.fromZero(name, () -> new HyperLogLogPlus(precision, 0), Cardinalities::add);
    RDD<?> sketches = ByKey.combine(pairs, name, fold, Cardinalities::merge, true, partitioner);
    return Transforms.mapValues(
        sketches, name, sketch -> Rows.<HyperLogLogPlus>typed(sketch).cardinality());
  }

  /** With 2^p registers the error is 1.054 / sqrt(2^p). The library takes p from 4 to 32. */
  private static int precision(double relativeError) {
    Failures.require(
        relativeError > 0.000017, "accuracy (" + relativeError + ") must be greater than 0.000017");
    return Math.max(4, (int) Math.ceil(2 * Math.log(1.054 / relativeError) / Math.log(2)));
  }

  private static Object add(@Nullable Object state, @Nullable Object row) {
    HyperLogLogPlus sketch = Rows.typed(state);
    sketch.offer(row);
    return sketch;
  }

  private static Object merge(@Nullable Object state, @Nullable Object other)
      throws CardinalityMergeException {
    HyperLogLogPlus sketch = Rows.typed(state);
    sketch.addAll(Rows.typed(other));
    return sketch;
  }
}
