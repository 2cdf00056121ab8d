package dev.chert.facade.operation;

import dev.chert.runtime.plan.Node;
import dev.chert.runtime.plan.Partitioner.Custom;
import dev.chert.runtime.plan.Partitioner.Hash;
import dev.chert.runtime.plan.Partitioner.Range;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;

/** Translates between Spark's partitioners and the plan's. */
public final class Partitioners {
  private Partitioners() {}

  public static @Nullable Partitioner of(RDD<?> rdd) {
    var own = rdd.node().partitioner();
    return own == null ? null : toSpark(own);
  }

  /** What a keyed operation uses when it is given none. */
  public static Partitioner defaultFor(RDD<?>... inputs) {
    List<Node> nodes = Arrays.stream(inputs).map(RDD::node).toList();
    return toSpark(inputs[0].driver().call(engine -> engine.defaultPartitioner(nodes)));
  }

  /** What a subtraction uses when it is given none. */
  public static Partitioner ownOrHash(RDD<?> rdd) {
    Partitioner own = of(rdd);
    return own != null ? own : new HashPartitioner(rdd.getNumPartitions());
  }

  // A subclass may override anything, so only the exact classes run as kernels.
  static dev.chert.runtime.plan.Partitioner toPlan(Partitioner partitioner) {
    if (partitioner.getClass() == HashPartitioner.class) {
      return new Hash(partitioner.numPartitions());
    }
    if (partitioner.getClass() == RangePartitioner.class) {
      return ((RangePartitioner<?, ?>) partitioner).range();
    }
    return new Custom(partitioner, partitioner.numPartitions(), partitioner::getPartition);
  }

  private static Partitioner toSpark(dev.chert.runtime.plan.Partitioner partitioner) {
    if (partitioner instanceof Custom custom) {
      return (Partitioner) custom.owner();
    }
    return partitioner instanceof Range range
        ? new RangePartitioner<>(range)
        : new HashPartitioner(partitioner.partitions());
  }
}
