package org.apache.spark.rdd;

import dev.chert.facade.hadoop.HadoopFormats;
import dev.chert.facade.hadoop.HadoopOutput;
import dev.chert.facade.operation.ByKey;
import dev.chert.facade.operation.Cardinalities;
import dev.chert.facade.operation.Estimates;
import dev.chert.facade.operation.Partitioners;
import dev.chert.facade.operation.Results;
import dev.chert.facade.operation.Samples;
import dev.chert.facade.operation.ScalaByKey;
import dev.chert.facade.operation.ScalaFunctions;
import dev.chert.facade.operation.Transforms;
import dev.chert.facade.skin.ArrayKeys;
import dev.chert.lowering.Fold;
import dev.chert.lowering.RowCombiner;
import dev.chert.runtime.operator.JoinType;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Function2;
import scala.Option;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;
import scala.collection.Iterable;
import scala.collection.IterableOnce;
import scala.collection.Map;
import scala.collection.immutable.ArraySeq;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.math.Ordering;
import scala.reflect.ClassTag;

/** What Scala adds to an RDD of keys and values. */
public class PairRDDFunctions<K, V> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final RDD<Tuple2<K, V>> self;
  private final ClassTag<K> keyTag;
  private final ClassTag<V> valueTag;

  /** Spark makes no use of the ordering, and nor does this. */
  public PairRDDFunctions(
      RDD<Tuple2<K, V>> self,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      @Nullable Ordering<K> ordering) {
    this.self = self;
    this.keyTag = keyTag;
    this.valueTag = valueTag;
  }

  public RDD<K> keys() {
    return Transforms.keys(self, "keys").tagged(keyTag.runtimeClass());
  }

  public RDD<V> values() {
    return Transforms.values(self, "values").tagged(valueTag.runtimeClass());
  }

  public <U> RDD<Tuple2<K, U>> mapValues(Function1<V, U> f) {
    return Transforms.mapValues(self, "mapValues", ScalaFunctions.row(f));
  }

  public <U> RDD<Tuple2<K, U>> flatMapValues(Function1<V, IterableOnce<U>> f) {
    return Transforms.flatMapValues(self, ScalaFunctions.toRows(f));
  }

  public RDD<Tuple2<K, V>> sampleByKey(
      boolean withReplacement, Map<K, Double> fractions, long seed) {
    return Samples.byKey(self, withReplacement, fractions, seed);
  }

  public long sampleByKey$default$3() {
    return Samples.anySeed();
  }

  public RDD<Tuple2<K, V>> sampleByKeyExact(
      boolean withReplacement, Map<K, Double> fractions, long seed) {
    return Samples.byKeyExact(self, withReplacement, fractions, seed);
  }

  public long sampleByKeyExact$default$3() {
    return Samples.anySeed();
  }

  public RDD<Tuple2<K, V>> partitionBy(Partitioner partitioner) {
    ArrayKeys.refuseToHash(keyTag, partitioner);
    return ByKey.partition(self, partitioner);
  }

  public RDD<Tuple2<K, V>> reduceByKey(Function2<V, V, V> f) {
    return reduceByKey(Partitioners.defaultFor(self), f);
  }

  public RDD<Tuple2<K, V>> reduceByKey(Function2<V, V, V> f, int partitions) {
    return reduceByKey(new HashPartitioner(partitions), f);
  }

  public RDD<Tuple2<K, V>> reduceByKey(Partitioner partitioner, Function2<V, V, V> f) {
    ArrayKeys.refuseToCombine(keyTag);
    return ByKey.reduce(self, "reduceByKey", ScalaFunctions.combiner(f), partitioner);
  }

  public RDD<Tuple2<K, V>> foldByKey(V zero, Function2<V, V, V> f) {
    return foldByKey(zero, Partitioners.defaultFor(self), f);
  }

  public RDD<Tuple2<K, V>> foldByKey(V zero, int partitions, Function2<V, V, V> f) {
    return foldByKey(zero, new HashPartitioner(partitions), f);
  }

  public RDD<Tuple2<K, V>> foldByKey(V zero, Partitioner partitioner, Function2<V, V, V> f) {
    ArrayKeys.refuseToCombine(keyTag);
    RowCombiner add = ScalaFunctions.combiner(f);
    return ByKey.aggregate(self, "foldByKey", zero, add, add, partitioner);
  }

  public <U> RDD<Tuple2<K, U>> aggregateByKey(
      U zero, Function2<U, V, U> add, Function2<U, U, U> merge, ClassTag<U> tag) {
    return aggregateByKey(zero, Partitioners.defaultFor(self), add, merge, tag);
  }

  public <U> RDD<Tuple2<K, U>> aggregateByKey(
      U zero, int partitions, Function2<U, V, U> add, Function2<U, U, U> merge, ClassTag<U> tag) {
    return aggregateByKey(zero, new HashPartitioner(partitions), add, merge, tag);
  }

  public <U> RDD<Tuple2<K, U>> aggregateByKey(
      U zero,
      Partitioner partitioner,
      Function2<U, V, U> add,
      Function2<U, U, U> merge,
      ClassTag<U> tag) {
    ArrayKeys.refuseToCombine(keyTag);
    return ByKey.aggregate(
        self,
        "aggregateByKey",
        zero,
        ScalaFunctions.combiner(add),
        ScalaFunctions.combiner(merge),
        partitioner);
  }

  public <C> RDD<Tuple2<K, C>> combineByKey(
      Function1<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge) {
    return combineByKey(create, add, merge, Partitioners.defaultFor(self), true, null);
  }

  public <C> RDD<Tuple2<K, C>> combineByKey(
      Function1<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge, int partitions) {
    return combineByKey(create, add, merge, new HashPartitioner(partitions), true, null);
  }

  public <C> RDD<Tuple2<K, C>> combineByKey(
      Function1<V, C> create,
      Function2<C, V, C> add,
      Function2<C, C, C> merge,
      Partitioner partitioner,
      boolean mapSideCombine,
      @Nullable Serializer serializer) {
    if (mapSideCombine) {
      ArrayKeys.refuseToCombine(keyTag);
    }
    ArrayKeys.refuseToHash(keyTag, partitioner);
    String name = "combineByKey";
    Fold fold = Fold.creating(name, ScalaFunctions.row(create), ScalaFunctions.combiner(add));
    return ByKey.combine(
        self, name, fold, ScalaFunctions.combiner(merge), mapSideCombine, partitioner, serializer);
  }

  public boolean combineByKey$default$5() {
    return true;
  }

  public @Nullable Serializer combineByKey$default$6() {
    return null;
  }

  public <C> RDD<Tuple2<K, C>> combineByKeyWithClassTag(
      Function1<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge, ClassTag<C> tag) {
    return combineByKey(create, add, merge);
  }

  public <C> RDD<Tuple2<K, C>> combineByKeyWithClassTag(
      Function1<V, C> create,
      Function2<C, V, C> add,
      Function2<C, C, C> merge,
      int partitions,
      ClassTag<C> tag) {
    return combineByKey(create, add, merge, partitions);
  }

  public <C> RDD<Tuple2<K, C>> combineByKeyWithClassTag(
      Function1<V, C> create,
      Function2<C, V, C> add,
      Function2<C, C, C> merge,
      Partitioner partitioner,
      boolean mapSideCombine,
      @Nullable Serializer serializer,
      ClassTag<C> tag) {
    return combineByKey(create, add, merge, partitioner, mapSideCombine, serializer);
  }

  public boolean combineByKeyWithClassTag$default$5() {
    return true;
  }

  public @Nullable Serializer combineByKeyWithClassTag$default$6() {
    return null;
  }

  public RDD<Tuple2<K, Long>> countApproxDistinctByKey(double relativeError) {
    return countApproxDistinctByKey(relativeError, Partitioners.defaultFor(self));
  }

  public RDD<Tuple2<K, Long>> countApproxDistinctByKey(double relativeError, int partitions) {
    return countApproxDistinctByKey(relativeError, new HashPartitioner(partitions));
  }

  public RDD<Tuple2<K, Long>> countApproxDistinctByKey(
      double relativeError, Partitioner partitioner) {
    ArrayKeys.refuseToCombine(keyTag);
    return Cardinalities.byKey(self, Cardinalities.Precision.of(relativeError), partitioner);
  }

  public RDD<Tuple2<K, Long>> countApproxDistinctByKey(
      int dense, int sparse, Partitioner partitioner) {
    ArrayKeys.refuseToCombine(keyTag);
    return Cardinalities.byKey(self, new Cardinalities.Precision(dense, sparse), partitioner);
  }

  public double countApproxDistinctByKey$default$1() {
    return Cardinalities.DEFAULT_ERROR;
  }

  public RDD<Tuple2<K, Iterable<V>>> groupByKey() {
    return groupByKey(Partitioners.defaultFor(self));
  }

  public RDD<Tuple2<K, Iterable<V>>> groupByKey(int partitions) {
    return groupByKey(new HashPartitioner(partitions));
  }

  public RDD<Tuple2<K, Iterable<V>>> groupByKey(Partitioner partitioner) {
    ArrayKeys.refuseToHash(keyTag, partitioner);
    return ScalaByKey.group(self, partitioner);
  }

  public <W> RDD<Tuple2<K, V>> subtractByKey(RDD<Tuple2<K, W>> other, ClassTag<W> tag) {
    return subtractByKey(other, Partitioners.ownOrHash(self), tag);
  }

  public <W> RDD<Tuple2<K, V>> subtractByKey(
      RDD<Tuple2<K, W>> other, int partitions, ClassTag<W> tag) {
    return subtractByKey(other, new HashPartitioner(partitions), tag);
  }

  public <W> RDD<Tuple2<K, V>> subtractByKey(
      RDD<Tuple2<K, W>> other, Partitioner partitioner, ClassTag<W> tag) {
    return ByKey.subtract(self, other, partitioner);
  }

  public <W> RDD<Tuple2<K, Tuple2<V, W>>> join(RDD<Tuple2<K, W>> other) {
    return join(other, Partitioners.defaultFor(self, other));
  }

  public <W> RDD<Tuple2<K, Tuple2<V, W>>> join(RDD<Tuple2<K, W>> other, int partitions) {
    return join(other, new HashPartitioner(partitions));
  }

  public <W> RDD<Tuple2<K, Tuple2<V, W>>> join(RDD<Tuple2<K, W>> other, Partitioner partitioner) {
    ArrayKeys.refuseToHash(keyTag, partitioner);
    return ByKey.join(self, other, JoinType.INNER, partitioner);
  }

  public <W> RDD<Tuple2<K, Tuple2<V, Option<W>>>> leftOuterJoin(RDD<Tuple2<K, W>> other) {
    return leftOuterJoin(other, Partitioners.defaultFor(self, other));
  }

  public <W> RDD<Tuple2<K, Tuple2<V, Option<W>>>> leftOuterJoin(
      RDD<Tuple2<K, W>> other, int partitions) {
    return leftOuterJoin(other, new HashPartitioner(partitions));
  }

  public <W> RDD<Tuple2<K, Tuple2<V, Option<W>>>> leftOuterJoin(
      RDD<Tuple2<K, W>> other, Partitioner partitioner) {
    ArrayKeys.refuseToHash(keyTag, partitioner);
    return ScalaByKey.outerJoin(self, other, JoinType.LEFT, partitioner);
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, W>>> rightOuterJoin(RDD<Tuple2<K, W>> other) {
    return rightOuterJoin(other, Partitioners.defaultFor(self, other));
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, W>>> rightOuterJoin(
      RDD<Tuple2<K, W>> other, int partitions) {
    return rightOuterJoin(other, new HashPartitioner(partitions));
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, W>>> rightOuterJoin(
      RDD<Tuple2<K, W>> other, Partitioner partitioner) {
    ArrayKeys.refuseToHash(keyTag, partitioner);
    return ScalaByKey.outerJoin(self, other, JoinType.RIGHT, partitioner);
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, Option<W>>>> fullOuterJoin(RDD<Tuple2<K, W>> other) {
    return fullOuterJoin(other, Partitioners.defaultFor(self, other));
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, Option<W>>>> fullOuterJoin(
      RDD<Tuple2<K, W>> other, int partitions) {
    return fullOuterJoin(other, new HashPartitioner(partitions));
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, Option<W>>>> fullOuterJoin(
      RDD<Tuple2<K, W>> other, Partitioner partitioner) {
    ArrayKeys.refuseToHash(keyTag, partitioner);
    return ScalaByKey.outerJoin(self, other, JoinType.FULL, partitioner);
  }

  public <B> RDD<Tuple2<K, Tuple2<Iterable<V>, Iterable<B>>>> cogroup(RDD<Tuple2<K, B>> b) {
    return cogroup(b, Partitioners.defaultFor(self, b));
  }

  public <B> RDD<Tuple2<K, Tuple2<Iterable<V>, Iterable<B>>>> cogroup(
      RDD<Tuple2<K, B>> b, int partitions) {
    return cogroup(b, new HashPartitioner(partitions));
  }

  public <B> RDD<Tuple2<K, Tuple2<Iterable<V>, Iterable<B>>>> cogroup(
      RDD<Tuple2<K, B>> b, Partitioner partitioner) {
    ArrayKeys.refuseToHash(keyTag, partitioner);
    return ScalaByKey.cogroup(partitioner, self, b);
  }

  public <B> RDD<Tuple2<K, Tuple2<Iterable<V>, Iterable<B>>>> groupWith(RDD<Tuple2<K, B>> b) {
    return cogroup(b);
  }

  public <B, C> RDD<Tuple2<K, Tuple3<Iterable<V>, Iterable<B>, Iterable<C>>>> cogroup(
      RDD<Tuple2<K, B>> b, RDD<Tuple2<K, C>> c) {
    return cogroup(b, c, Partitioners.defaultFor(self, b, c));
  }

  public <B, C> RDD<Tuple2<K, Tuple3<Iterable<V>, Iterable<B>, Iterable<C>>>> cogroup(
      RDD<Tuple2<K, B>> b, RDD<Tuple2<K, C>> c, int partitions) {
    return cogroup(b, c, new HashPartitioner(partitions));
  }

  public <B, C> RDD<Tuple2<K, Tuple3<Iterable<V>, Iterable<B>, Iterable<C>>>> cogroup(
      RDD<Tuple2<K, B>> b, RDD<Tuple2<K, C>> c, Partitioner partitioner) {
    ArrayKeys.refuseToHash(keyTag, partitioner);
    return ScalaByKey.cogroup(partitioner, self, b, c);
  }

  public <B, C> RDD<Tuple2<K, Tuple3<Iterable<V>, Iterable<B>, Iterable<C>>>> groupWith(
      RDD<Tuple2<K, B>> b, RDD<Tuple2<K, C>> c) {
    return cogroup(b, c);
  }

  public <B, C, D>
      RDD<Tuple2<K, Tuple4<Iterable<V>, Iterable<B>, Iterable<C>, Iterable<D>>>> cogroup(
          RDD<Tuple2<K, B>> b, RDD<Tuple2<K, C>> c, RDD<Tuple2<K, D>> d) {
    return cogroup(b, c, d, Partitioners.defaultFor(self, b, c, d));
  }

  public <B, C, D>
      RDD<Tuple2<K, Tuple4<Iterable<V>, Iterable<B>, Iterable<C>, Iterable<D>>>> cogroup(
          RDD<Tuple2<K, B>> b, RDD<Tuple2<K, C>> c, RDD<Tuple2<K, D>> d, int partitions) {
    return cogroup(b, c, d, new HashPartitioner(partitions));
  }

  public <B, C, D>
      RDD<Tuple2<K, Tuple4<Iterable<V>, Iterable<B>, Iterable<C>, Iterable<D>>>> cogroup(
          RDD<Tuple2<K, B>> b, RDD<Tuple2<K, C>> c, RDD<Tuple2<K, D>> d, Partitioner partitioner) {
    ArrayKeys.refuseToHash(keyTag, partitioner);
    return ScalaByKey.cogroup(partitioner, self, b, c, d);
  }

  public <B, C, D>
      RDD<Tuple2<K, Tuple4<Iterable<V>, Iterable<B>, Iterable<C>, Iterable<D>>>> groupWith(
          RDD<Tuple2<K, B>> b, RDD<Tuple2<K, C>> c, RDD<Tuple2<K, D>> d) {
    return cogroup(b, c, d);
  }

  public Map<K, V> collectAsMap() {
    return Results.collectAsMap(self);
  }

  /** Spark's class of Seq depends on whether one partition is read or all. */
  @SuppressWarnings("unchecked") // The array is of the values' class.
  public Seq<V> lookup(K key) {
    List<V> values = Results.lookup(self, key);
    return self.partitioner().isDefined()
        ? CollectionConverters.asScala(values).toList()
        : (Seq<V>) ArraySeq.unsafeWrapArray(Results.toArray(values, valueTag));
  }

  public Map<K, V> reduceByKeyLocally(Function2<V, V, V> f) {
    ArrayKeys.refuse(keyTag, "reduceByKeyLocally() does not support array keys");
    return CollectionConverters.asScala(
        Results.reduceByKeyLocally(self, ScalaFunctions.combiner(f)));
  }

  public Map<K, Long> countByKey() {
    ArrayKeys.refuseToCombine(keyTag);
    return Results.countByKey(self, "countByKey");
  }

  public PartialResult<Map<K, BoundedDouble>> countByKeyApprox(long timeout, double confidence) {
    return keys().countByValueApprox(timeout, confidence, null);
  }

  public double countByKeyApprox$default$2() {
    return Estimates.DEFAULT_CONFIDENCE;
  }

  public void saveAsHadoopFile(String path, ClassTag<?> format) {
    saveAsHadoopFile(path, null, format);
  }

  public void saveAsHadoopFile(
      String path, @Nullable Class<? extends CompressionCodec> codec, ClassTag<?> format) {
    saveAsHadoopFile(
        path, keyTag.runtimeClass(), valueTag.runtimeClass(), format.runtimeClass(), codec);
  }

  public void saveAsHadoopFile(
      String path,
      Class<?> key,
      Class<?> value,
      Class<?> format,
      @Nullable Class<? extends CompressionCodec> codec) {
    HadoopFormats.save(self, path, key, value, format, self.context().hadoopConfiguration(), codec);
  }

  public void saveAsHadoopFile(
      String path,
      Class<?> key,
      Class<?> value,
      Class<?> format,
      JobConf conf,
      Option<Class<? extends CompressionCodec>> codec) {
    HadoopFormats.saveJob(
        self, path, key, value, format, conf, codec.isEmpty() ? null : codec.get());
  }

  public JobConf saveAsHadoopFile$default$5() {
    return new JobConf(self.context().hadoopConfiguration());
  }

  public Option<Class<? extends CompressionCodec>> saveAsHadoopFile$default$6() {
    return Option.empty();
  }

  public void saveAsNewAPIHadoopFile(String path, ClassTag<?> format) {
    saveAsNewAPIHadoopFile(
        path,
        keyTag.runtimeClass(),
        valueTag.runtimeClass(),
        format.runtimeClass(),
        self.context().hadoopConfiguration());
  }

  public void saveAsNewAPIHadoopFile(
      String path, Class<?> key, Class<?> value, Class<?> format, Configuration conf) {
    HadoopFormats.saveWithNewApi(self, path, key, value, format, conf);
  }

  public Configuration saveAsNewAPIHadoopFile$default$5() {
    return self.context().hadoopConfiguration();
  }

  public void saveAsHadoopDataset(JobConf conf) {
    HadoopFormats.saveDataset(self, conf);
  }

  public void saveAsNewAPIHadoopDataset(Configuration conf) {
    HadoopOutput.MAP_REDUCE.save(self, conf);
  }
}
