package dev.chert.facade.operation;

import static dev.chert.facade.Failures.requireSerializable;
import static dev.chert.facade.operation.Partitioners.toPlan;
import static dev.chert.facade.operation.Transforms.ofPairs;

import dev.chert.facade.serial.Serializers;
import dev.chert.lowering.Fold;
import dev.chert.lowering.RowCombiner;
import dev.chert.runtime.operator.JoinType;
import dev.chert.runtime.operator.RowSerializer;
import dev.chert.runtime.plan.Node;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The transformations that bring equal keys together. */
public final class ByKey {
  private ByKey() {}

  public static <T> RDD<T> partition(RDD<T> pairs, Partitioner partitioner) {
    return isPartitioned(pairs, partitioner)
        ? pairs
        : keyed(pairs, partitioner, pairs.node().partitionBy(toPlan(partitioner)));
  }

  public static <R> RDD<R> reduce(
      RDD<?> pairs, String name, RowCombiner f, Partitioner partitioner) {
    return combine(pairs, name, Fold.reducing(name, f), f, true, partitioner, null);
  }

  public static <R> RDD<R> aggregate(
      RDD<?> pairs,
      String name,
      @Nullable Object zero,
      RowCombiner add,
      RowCombiner merge,
      Partitioner partitioner) {
    return combine(
        pairs,
        name,
        Fold.fromZero(name, Zeros.likeRows(zero, pairs.driver()), add),
        merge,
        true,
        partitioner,
        null);
  }

  public static <R> RDD<R> combine(
      RDD<?> pairs,
      String name,
      Fold fold,
      RowCombiner merge,
      boolean onMapSide,
      Partitioner partitioner,
      @Nullable Serializer serializer) {
    RowSerializer own = serializer == null ? null : Serializers.of(serializer);
    Fold merging = requireSerializable(Fold.reducing(name, merge));
    Node combined =
        pairs
            .node()
            .combineByKey(
                requireSerializable(fold),
                onMapSide ? merging : null,
                toPlan(partitioner),
                pairs.driver().serializer().equals(own) ? null : own);
    return keyed(pairs, partitioner, combined);
  }

  public static <K, V> RDD<Tuple2<K, Iterable<V>>> group(
      RDD<Tuple2<K, V>> pairs, Partitioner partitioner) {
    return ofPairs(keyed(pairs, partitioner, pairs.node().groupByKey(toPlan(partitioner))).alias());
  }

  /** Rows are a key and a tuple with one group per input. */
  public static <R> RDD<R> cogroup(Partitioner partitioner, RDD<?>... inputs) {
    return ofPairs(cogrouped(partitioner, inputs).alias().alias());
  }

  public static <R> RDD<R> join(RDD<?> left, RDD<?> right, JoinType type, Partitioner partitioner) {
    Node joined = left.node().join(right.node(), type, toPlan(partitioner));
    RDD<R> rows = Transforms.both(left, right, Origin.COGROUPED, joined).alias().alias();
    return ofPairs(type == JoinType.INNER ? rows : rows.alias());
  }

  public static <T> RDD<T> subtract(RDD<T> left, RDD<?> right, Partitioner partitioner) {
    Node rest = left.node().subtractByKey(right.node(), toPlan(partitioner));
    return ofPairs(Transforms.both(left, right, Origin.SUBTRACTED, rest));
  }

  static RDD<?> cogrouped(Partitioner partitioner, RDD<?>... inputs) {
    Node groups = Node.cogroup(Arrays.stream(inputs).map(RDD::node).toList(), toPlan(partitioner));
    return new RDD<>(inputs[0].context(), Origin.COGROUPED, groups, List.of(inputs));
  }

  static boolean isPartitioned(RDD<?> pairs, Partitioner partitioner) {
    return toPlan(partitioner).equals(pairs.node().partitioner());
  }

  static <R> RDD<R> keyed(RDD<?> pairs, Partitioner partitioner, Node node) {
    String kind = isPartitioned(pairs, partitioner) ? Origin.MAPPED : Origin.SHUFFLED;
    return ofPairs(pairs.derive(kind, node));
  }
}
