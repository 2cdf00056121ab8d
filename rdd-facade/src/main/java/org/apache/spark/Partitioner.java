package org.apache.spark;

import dev.chert.facade.operation.Partitioners;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Says which partition a key belongs to. RDDs with equal partitioners join without a shuffle. */
public abstract class Partitioner implements Serializable {
  private static final long serialVersionUID = 1L;

  public static Partitioner defaultPartitioner(RDD<?> first, Seq<RDD<?>> others) {
    List<RDD<?>> inputs = new ArrayList<>(List.of(first));
    inputs.addAll(CollectionConverters.asJava(others));
    return Partitioners.defaultFor(inputs.toArray(RDD<?>[]::new));
  }

  public abstract int numPartitions();

  public abstract int getPartition(@Nullable Object key);
}
