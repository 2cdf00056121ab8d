package dev.chert.facade.operation;

import static dev.chert.facade.Failures.requireSerializable;
import static dev.chert.facade.operation.Origin.MAPPED;

import dev.chert.facade.Failures;
import dev.chert.lowering.RowFunction;
import dev.chert.lowering.Step;
import dev.chert.runtime.function.Partitions;
import dev.chert.runtime.function.Pipe;
import dev.chert.runtime.plan.Node;
import dev.chert.runtime.stage.PartitionFunction;
import dev.chert.runtime.stage.ZipFunction;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;

/** The transformations that bring no keys together. A {@code name} is for {@code --explain}. */
public final class Transforms {
  private Transforms() {}

  public static <R> RDD<R> map(RDD<?> rdd, String name, RowFunction f) {
    return step(rdd, new Step(Step.Kind.MAP, name, f), false);
  }

  public static <T> RDD<T> filter(RDD<T> rdd, String name, RowFunction f) {
    return step(rdd, new Step(Step.Kind.FILTER, name, f), true);
  }

  public static <R> RDD<R> flatMap(RDD<?> rdd, String name, RowFunction f) {
    return step(rdd, new Step(Step.Kind.FLAT_MAP, name, f), false);
  }

  public static <K, T> RDD<Tuple2<K, T>> keyBy(RDD<T> rdd, String name, RowFunction f) {
    return map(rdd, name, Pairs.keyedBy(f));
  }

  public static <K, V> RDD<K> keys(RDD<Tuple2<K, V>> pairs, String name) {
    return map(pairs, name, Pairs::key);
  }

  public static <K, V> RDD<V> values(RDD<Tuple2<K, V>> pairs, String name) {
    return map(pairs, name, Pairs::value);
  }

  public static <R> RDD<R> mapValues(RDD<?> pairs, String name, RowFunction f) {
    return step(pairs, new Step(Step.Kind.MAP, name, Pairs.mappingValue(f)), true);
  }

  public static <R> RDD<R> flatMapValues(RDD<?> pairs, RowFunction f) {
    return step(
        pairs, new Step(Step.Kind.FLAT_MAP, "flatMapValues", Pairs.flatMappingValue(f)), true);
  }

  public static <R> RDD<R> mapPartitions(
      RDD<?> rdd, String name, PartitionFunction f, boolean keepsPartitioner) {
    return rdd.derive(
        MAPPED, rdd.node().mapPartitions(name, requireSerializable(f), keepsPartitioner));
  }

  public static <T> RDD<List<T>> glom(RDD<T> rdd) {
    return rdd.derive(MAPPED, Partitions.glom(rdd.node())).alias();
  }

  public static RDD<String> pipe(
      RDD<?> rdd,
      List<String> command,
      Map<String, String> environment,
      boolean separateDirectory,
      int bufferSize,
      String encoding) {
    return rdd.derive(
        "PipedRDD",
        Pipe.through(rdd.node(), command, environment, separateDirectory, bufferSize, encoding));
  }

  public static <T> RDD<T> coalesce(RDD<T> rdd, int partitions, boolean shuffle) {
    if (!shuffle) {
      return rdd.derive("CoalescedRDD", rdd.node().coalesce(partitions));
    }
    Node dealt = rdd.node().repartition(partitions);
    return rdd.alias().derive(Origin.SHUFFLED, dealt).derive("CoalescedRDD", dealt).alias();
  }

  public static <T> RDD<T> union(SparkContext context, List<RDD<T>> inputs) {
    Node union = Failures.call(() -> Node.union(inputs.stream().map(RDD::node).toList()));
    String kind = union.partitioner() == null ? "UnionRDD" : "PartitionerAwareUnionRDD";
    return new RDD<>(context, kind, union, List.copyOf(inputs));
  }

  public static <T, U> RDD<Tuple2<T, U>> cartesian(RDD<T> left, RDD<U> right) {
    return both(left, right, "CartesianRDD", left.node().cartesian(right.node()));
  }

  public static <T, U> RDD<Tuple2<T, U>> zip(RDD<T> left, RDD<U> right) {
    return both(left, right, "ZippedPartitionsRDD2", Partitions.zip(left.node(), right.node()));
  }

  public static <R> RDD<R> zipPartitions(RDD<?> left, RDD<?> right, ZipFunction f) {
    Node zipped =
        Node.zipPartitions(
            "zipPartitions", List.of(left.node(), right.node()), requireSerializable(f), false);
    return both(left, right, "ZippedPartitionsRDD2", zipped);
  }

  public static <T> RDD<Tuple2<T, Long>> zipWithIndex(RDD<T> rdd) {
    return rdd.derive(
        "ZippedWithIndexRDD",
        rdd.driver().call(engine -> Partitions.zipWithIndex(engine, rdd.node())));
  }

  public static <T> RDD<Tuple2<T, Long>> zipWithUniqueId(RDD<T> rdd) {
    return rdd.derive(MAPPED, Failures.call(() -> Partitions.zipWithUniqueId(rdd.node())));
  }

  static <R> RDD<R> step(RDD<?> rdd, Step step, boolean keepsPartitioner) {
    requireSerializable(step.function());
    return rdd.derive(MAPPED, rdd.node().step(step, keepsPartitioner));
  }

  static <R> RDD<R> both(RDD<?> left, RDD<?> right, String kind, Node node) {
    return new RDD<>(left.context(), kind, node, List.of(left, right));
  }
}
