package dev.chert.facade.operation;

import com.clearspring.analytics.stream.cardinality.CardinalityMergeException;
import com.clearspring.analytics.stream.cardinality.HyperLogLogPlus;
import dev.chert.facade.Failures;
import dev.chert.lowering.Fold;
import java.io.Serializable;
import org.apache.spark.Partitioner;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;

/**
 * Approximate distinct counts, by the HyperLogLog library that Spark uses, for its very numbers.
 */
public final class Cardinalities {
  public static final double DEFAULT_ERROR = 0.05;

  /** The base-2 logarithms of a sketch's size, dense and sparse. A sparse one of 0 means none. */
  public record Precision(int dense, int sparse) implements Serializable {
    public Precision {
      Failures.require(dense >= 4, "p (" + dense + ") must be >= 4");
      Failures.require(sparse <= 32, "sp (" + sparse + ") must be <= 32");
      Failures.require(
          sparse == 0 || dense <= sparse,
          "p (" + dense + ") cannot be greater than sp (" + sparse + ")");
    }

    /** With 2^p registers the error is 1.054 / sqrt(2^p). The library takes p from 4 to 32. */
    public static Precision of(double relativeError) {
      Failures.require(
          relativeError > 0.000017,
          "accuracy (" + relativeError + ") must be greater than 0.000017");
      return new Precision(
          Math.max(4, (int) Math.ceil(2 * Math.log(1.054 / relativeError) / Math.log(2))), 0);
    }

    private HyperLogLogPlus newSketch() {
      return new HyperLogLogPlus(dense, sparse);
    }
  }

  private Cardinalities() {}

  public static long ofRows(RDD<?> rdd, Precision precision) {
    var zero = precision.newSketch();
    return Folds.fold(rdd, "countApproxDistinct", zero, Cardinalities::add, Cardinalities::merge)
        .cardinality();
  }

  public static <R> RDD<R> byKey(RDD<?> pairs, Precision precision, Partitioner partitioner) {
    String name = "countApproxDistinctByKey";
    Fold fold = Fold.fromZero(name, precision::newSketch, Cardinalities::add);
    RDD<?> sketches =
        ByKey.combine(pairs, name, fold, Cardinalities::merge, true, partitioner, null);
    return Transforms.mapValues(
        sketches, name, sketch -> Rows.<HyperLogLogPlus>typed(sketch).cardinality());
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
