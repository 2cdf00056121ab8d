package org.apache.spark.api.java;

import dev.chert.facade.hadoop.HadoopFormats;
import dev.chert.facade.hadoop.HadoopOutput;
import dev.chert.facade.operation.ByKey;
import dev.chert.facade.operation.Cardinalities;
import dev.chert.facade.operation.Estimates;
import dev.chert.facade.operation.JavaFunctions;
import dev.chert.facade.operation.Partitioners;
import dev.chert.facade.operation.Results;
import dev.chert.facade.operation.Samples;
import dev.chert.facade.operation.SetOperations;
import dev.chert.facade.operation.Sorts;
import dev.chert.facade.operation.Transforms;
import dev.chert.facade.skin.ArrayKeys;
import dev.chert.lowering.Fold;
import dev.chert.lowering.Order;
import dev.chert.runtime.operator.JoinType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** An RDD of keys and values. */
public class JavaPairRDD<K, V> extends AbstractJavaRDDLike<Tuple2<K, V>, JavaPairRDD<K, V>> {
  private static final long serialVersionUID = 1L;

  private final RDD<Tuple2<K, V>> rdd;
  private final Class<?> keyClass;
  private final Class<?> valueClass;

  public JavaPairRDD(RDD<Tuple2<K, V>> rdd, ClassTag<K> kClassTag, ClassTag<V> vClassTag) {
    this(rdd, kClassTag.runtimeClass(), vClassTag.runtimeClass());
  }

  JavaPairRDD(RDD<Tuple2<K, V>> rdd) {
    this(rdd, Object.class, Object.class);
  }

  /** The classes are those of the arrays that Scala collects the keys and the values in. */
  JavaPairRDD(RDD<Tuple2<K, V>> rdd, Class<?> keyClass, Class<?> valueClass) {
    this.rdd = rdd;
    this.keyClass = keyClass;
    this.valueClass = valueClass;
  }

  public static <K, V> JavaPairRDD<K, V> fromRDD(
      RDD<Tuple2<K, V>> rdd, ClassTag<K> kClassTag, ClassTag<V> vClassTag) {
    return new JavaPairRDD<>(rdd, kClassTag, vClassTag);
  }

  public static <K, V> JavaPairRDD<K, V> fromJavaRDD(JavaRDD<Tuple2<K, V>> rdd) {
    return new JavaPairRDD<>(rdd.rdd());
  }

  public static <K, V> RDD<Tuple2<K, V>> toRDD(JavaPairRDD<K, V> rdd) {
    return rdd.rdd();
  }

  @Override
  public RDD<Tuple2<K, V>> rdd() {
    return rdd;
  }

  @Override
  public ClassTag<Tuple2<K, V>> classTag() {
    return rdd.elementClassTag();
  }

  public ClassTag<K> kClassTag() {
    return ClassTag.apply(keyClass);
  }

  public ClassTag<V> vClassTag() {
    return ClassTag.apply(valueClass);
  }

  @Override
  public JavaPairRDD<K, V> wrapRDD(RDD<Tuple2<K, V>> rdd) {
    return withValues(valueClass, rdd);
  }

  public JavaPairRDD<K, V> setName(String name) {
    rdd.setName(name);
    return this;
  }

  public JavaPairRDD<K, V> cache() {
    return wrapRDD(rdd.cache());
  }

  public JavaPairRDD<K, V> persist(StorageLevel newLevel) {
    return wrapRDD(rdd.persist(newLevel));
  }

  public JavaPairRDD<K, V> unpersist() {
    return unpersist(true);
  }

  public JavaPairRDD<K, V> unpersist(boolean blocking) {
    return wrapRDD(rdd.unpersist(blocking));
  }

  public JavaPairRDD<K, V> filter(Function<Tuple2<K, V>, Boolean> f) {
    return wrapRDD(Transforms.filter(rdd, "filter", JavaFunctions.predicate(f)));
  }

  public JavaPairRDD<K, V> distinct() {
    return distinct(getNumPartitions());
  }

  public JavaPairRDD<K, V> distinct(int numPartitions) {
    return wrapRDD(SetOperations.distinct(rdd, numPartitions));
  }

  public JavaPairRDD<K, V> coalesce(int numPartitions) {
    return coalesce(numPartitions, false);
  }

  public JavaPairRDD<K, V> coalesce(int numPartitions, boolean shuffle) {
    return wrapRDD(Transforms.coalesce(rdd, numPartitions, shuffle));
  }

  public JavaPairRDD<K, V> repartition(int numPartitions) {
    return coalesce(numPartitions, true);
  }

  public JavaPairRDD<K, V> sample(boolean withReplacement, double fraction) {
    return sample(withReplacement, fraction, Samples.anySeed());
  }

  public JavaPairRDD<K, V> sample(boolean withReplacement, double fraction, long seed) {
    return wrapRDD(Samples.sample(rdd, withReplacement, fraction, seed));
  }

  public JavaPairRDD<K, V> union(JavaPairRDD<K, V> other) {
    return wrapRDD(rdd.union(other.rdd));
  }

  public JavaPairRDD<K, V> intersection(JavaPairRDD<K, V> other) {
    return wrapRDD(SetOperations.intersection(rdd, other.rdd, null));
  }

  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other) {
    return subtract(other, Partitioners.ownOrHash(rdd));
  }

  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other, int numPartitions) {
    return subtract(other, new HashPartitioner(numPartitions));
  }

  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other, Partitioner partitioner) {
    return wrapRDD(SetOperations.subtract(rdd, other.rdd, partitioner));
  }

  public JavaPairRDD<K, V> sampleByKey(boolean withReplacement, Map<K, Double> fractions) {
    return sampleByKey(withReplacement, fractions, Samples.anySeed());
  }

  public JavaPairRDD<K, V> sampleByKey(
      boolean withReplacement, Map<K, Double> fractions, long seed) {
    return wrapRDD(Samples.byKey(rdd, withReplacement, copyOf(fractions), seed));
  }

  public JavaPairRDD<K, V> sampleByKeyExact(boolean withReplacement, Map<K, Double> fractions) {
    return sampleByKeyExact(withReplacement, fractions, Samples.anySeed());
  }

  public JavaPairRDD<K, V> sampleByKeyExact(
      boolean withReplacement, Map<K, Double> fractions, long seed) {
    return wrapRDD(Samples.byKeyExact(rdd, withReplacement, copyOf(fractions), seed));
  }

  public JavaRDD<K> keys() {
    return new JavaRDD<>(Transforms.keys(rdd, "keys").tagged(keyClass));
  }

  public JavaRDD<V> values() {
    return new JavaRDD<>(Transforms.values(rdd, "values").tagged(valueClass));
  }

  public <U> JavaPairRDD<K, U> mapValues(Function<V, U> f) {
    return withValues(Object.class, Transforms.mapValues(rdd, "mapValues", JavaFunctions.row(f)));
  }

  public <U> JavaPairRDD<K, U> flatMapValues(FlatMapFunction<V, U> f) {
    return withValues(Object.class, Transforms.flatMapValues(rdd, JavaFunctions.toRows(f)));
  }

  public JavaPairRDD<K, V> partitionBy(Partitioner partitioner) {
    return wrapRDD(ByKey.partition(rdd, toHash(partitioner)));
  }

  public JavaPairRDD<K, V> reduceByKey(Function2<V, V, V> f) {
    return reduceByKey(Partitioners.defaultFor(rdd), f);
  }

  public JavaPairRDD<K, V> reduceByKey(Function2<V, V, V> f, int numPartitions) {
    return reduceByKey(new HashPartitioner(numPartitions), f);
  }

  public JavaPairRDD<K, V> reduceByKey(Partitioner partitioner, Function2<V, V, V> f) {
    return wrapRDD(
        ByKey.reduce(rdd, "reduceByKey", JavaFunctions.combiner(f), toCombine(partitioner)));
  }

  public JavaPairRDD<K, V> foldByKey(V zeroValue, Function2<V, V, V> f) {
    return foldByKey(zeroValue, Partitioners.defaultFor(rdd), f);
  }

  public JavaPairRDD<K, V> foldByKey(V zeroValue, int numPartitions, Function2<V, V, V> f) {
    return foldByKey(zeroValue, new HashPartitioner(numPartitions), f);
  }

  public JavaPairRDD<K, V> foldByKey(V zeroValue, Partitioner partitioner, Function2<V, V, V> f) {
    return wrapRDD(
        ByKey.aggregate(
            rdd,
            "foldByKey",
            zeroValue,
            JavaFunctions.combiner(f),
            JavaFunctions.combiner(f),
            toCombine(partitioner)));
  }

  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zeroValue, Function2<U, V, U> seqFunc, Function2<U, U, U> combFunc) {
    return aggregateByKey(zeroValue, Partitioners.defaultFor(rdd), seqFunc, combFunc);
  }

  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zeroValue, int numPartitions, Function2<U, V, U> seqFunc, Function2<U, U, U> combFunc) {
    return aggregateByKey(zeroValue, new HashPartitioner(numPartitions), seqFunc, combFunc);
  }

  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zeroValue,
      Partitioner partitioner,
      Function2<U, V, U> seqFunc,
      Function2<U, U, U> combFunc) {
    return withValues(
        Object.class,
        ByKey.aggregate(
            rdd,
            "aggregateByKey",
            zeroValue,
            JavaFunctions.combiner(seqFunc),
            JavaFunctions.combiner(combFunc),
            toCombine(partitioner)));
  }

  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners) {
    return combineByKey(createCombiner, mergeValue, mergeCombiners, Partitioners.defaultFor(rdd));
  }

  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners,
      int numPartitions) {
    return combineByKey(
        createCombiner, mergeValue, mergeCombiners, new HashPartitioner(numPartitions));
  }

  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners,
      Partitioner partitioner) {
    return combineByKey(createCombiner, mergeValue, mergeCombiners, partitioner, true, null);
  }

  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners,
      Partitioner partitioner,
      boolean mapSideCombine,
      @Nullable Serializer serializer) {
    String name = "combineByKey";
    Fold fold =
        Fold.creating(name, JavaFunctions.row(createCombiner), JavaFunctions.combiner(mergeValue));
    return withValues(
        Object.class,
        ByKey.combine(
            rdd,
            name,
            fold,
            JavaFunctions.combiner(mergeCombiners),
            mapSideCombine,
            mapSideCombine ? toCombine(partitioner) : toHash(partitioner),
            serializer));
  }

  public JavaPairRDD<K, Iterable<V>> groupByKey() {
    return groupByKey(Partitioners.defaultFor(rdd));
  }

  public JavaPairRDD<K, Iterable<V>> groupByKey(int numPartitions) {
    return groupByKey(new HashPartitioner(numPartitions));
  }

  public JavaPairRDD<K, Iterable<V>> groupByKey(Partitioner partitioner) {
    return withValues(Iterable.class, ByKey.group(rdd, toHash(partitioner)));
  }

  public JavaPairRDD<K, Long> countApproxDistinctByKey(double relativeSD) {
    return countApproxDistinctByKey(relativeSD, Partitioners.defaultFor(rdd));
  }

  public JavaPairRDD<K, Long> countApproxDistinctByKey(double relativeSD, int numPartitions) {
    return countApproxDistinctByKey(relativeSD, new HashPartitioner(numPartitions));
  }

  public JavaPairRDD<K, Long> countApproxDistinctByKey(double relativeSD, Partitioner partitioner) {
    return withValues(
        long.class,
        Cardinalities.byKey(rdd, Cardinalities.Precision.of(relativeSD), toCombine(partitioner)));
  }

  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other) {
    return subtractByKey(other, Partitioners.ownOrHash(rdd));
  }

  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other, int numPartitions) {
    return subtractByKey(other, new HashPartitioner(numPartitions));
  }

  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other, Partitioner partitioner) {
    return wrapRDD(ByKey.subtract(rdd, other.rdd, partitioner));
  }

  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other) {
    return join(other, Partitioners.defaultFor(rdd, other.rdd));
  }

  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other, int numPartitions) {
    return join(other, new HashPartitioner(numPartitions));
  }

  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other, Partitioner partitioner) {
    return withValues(
        Tuple2.class, ByKey.join(rdd, other.rdd, JoinType.INNER, toHash(partitioner)));
  }

  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(JavaPairRDD<K, W> other) {
    return leftOuterJoin(other, Partitioners.defaultFor(rdd, other.rdd));
  }

  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(
      JavaPairRDD<K, W> other, int numPartitions) {
    return leftOuterJoin(other, new HashPartitioner(numPartitions));
  }

  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return withValues(Tuple2.class, ByKey.join(rdd, other.rdd, JoinType.LEFT, toHash(partitioner)));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(JavaPairRDD<K, W> other) {
    return rightOuterJoin(other, Partitioners.defaultFor(rdd, other.rdd));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(
      JavaPairRDD<K, W> other, int numPartitions) {
    return rightOuterJoin(other, new HashPartitioner(numPartitions));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return withValues(
        Tuple2.class, ByKey.join(rdd, other.rdd, JoinType.RIGHT, toHash(partitioner)));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other) {
    return fullOuterJoin(other, Partitioners.defaultFor(rdd, other.rdd));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other, int numPartitions) {
    return fullOuterJoin(other, new HashPartitioner(numPartitions));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return withValues(Tuple2.class, ByKey.join(rdd, other.rdd, JoinType.FULL, toHash(partitioner)));
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(JavaPairRDD<K, W> other) {
    return cogroup(other, Partitioners.defaultFor(rdd, other.rdd));
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(
      JavaPairRDD<K, W> other, int numPartitions) {
    return cogroup(other, new HashPartitioner(numPartitions));
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return withValues(Tuple2.class, ByKey.cogroup(toHash(partitioner), rdd, other.rdd));
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> groupWith(JavaPairRDD<K, W> other) {
    return cogroup(other);
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2) {
    return cogroup(other1, other2, Partitioners.defaultFor(rdd, other1.rdd, other2.rdd));
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2, int numPartitions) {
    return cogroup(other1, other2, new HashPartitioner(numPartitions));
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2, Partitioner partitioner) {
    return withValues(
        Tuple3.class, ByKey.cogroup(toHash(partitioner), rdd, other1.rdd, other2.rdd));
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> groupWith(
      JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2) {
    return cogroup(other1, other2);
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2, JavaPairRDD<K, W3> other3) {
    return cogroup(
        other1, other2, other3, Partitioners.defaultFor(rdd, other1.rdd, other2.rdd, other3.rdd));
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> other1,
          JavaPairRDD<K, W2> other2,
          JavaPairRDD<K, W3> other3,
          int numPartitions) {
    return cogroup(other1, other2, other3, new HashPartitioner(numPartitions));
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> other1,
          JavaPairRDD<K, W2> other2,
          JavaPairRDD<K, W3> other3,
          Partitioner partitioner) {
    return withValues(
        Tuple4.class, ByKey.cogroup(toHash(partitioner), rdd, other1.rdd, other2.rdd, other3.rdd));
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> groupWith(
          JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2, JavaPairRDD<K, W3> other3) {
    return cogroup(other1, other2, other3);
  }

  public JavaPairRDD<K, V> sortByKey() {
    return sortByKey(true);
  }

  public JavaPairRDD<K, V> sortByKey(boolean ascending) {
    return sortByKey(ascending, getNumPartitions());
  }

  public JavaPairRDD<K, V> sortByKey(boolean ascending, int numPartitions) {
    return wrapRDD(Sorts.byKey(rdd, Order.natural("sortByKey"), ascending, numPartitions));
  }

  public JavaPairRDD<K, V> sortByKey(Comparator<K> comp) {
    return sortByKey(comp, true);
  }

  public JavaPairRDD<K, V> sortByKey(Comparator<K> comp, boolean ascending) {
    return sortByKey(comp, ascending, getNumPartitions());
  }

  public JavaPairRDD<K, V> sortByKey(Comparator<K> comp, boolean ascending, int numPartitions) {
    return wrapRDD(
        Sorts.byKey(rdd, JavaFunctions.order("sortByKey", comp), ascending, numPartitions));
  }

  public JavaPairRDD<K, V> repartitionAndSortWithinPartitions(Partitioner partitioner) {
    return repartitionAndSortWithinPartitions(partitioner, naturalOrder());
  }

  public JavaPairRDD<K, V> repartitionAndSortWithinPartitions(
      Partitioner partitioner, Comparator<K> comp) {
    return wrapRDD(
        Sorts.withinPartitions(
            rdd, partitioner, JavaFunctions.order("repartitionAndSortWithinPartitions", comp)));
  }

  public JavaPairRDD<K, V> filterByRange(K lower, K upper) {
    return filterByRange(naturalOrder(), lower, upper);
  }

  public JavaPairRDD<K, V> filterByRange(Comparator<K> comp, K lower, K upper) {
    return wrapRDD(Sorts.between(rdd, lower, upper, JavaFunctions.isBetween(comp, lower, upper)));
  }

  @Override
  public Tuple2<K, V> first() {
    return Results.first(rdd);
  }

  public Map<K, V> collectAsMap() {
    return CollectionConverters.asJava(Results.collectAsMap(rdd));
  }

  public List<V> lookup(K key) {
    return Results.lookup(rdd, key);
  }

  public Map<K, V> reduceByKeyLocally(Function2<V, V, V> f) {
    ArrayKeys.refuse(kClassTag(), "reduceByKeyLocally() does not support array keys");
    return Results.reduceByKeyLocally(rdd, JavaFunctions.combiner(f));
  }

  public Map<K, Long> countByKey() {
    ArrayKeys.refuseToCombine(kClassTag());
    return CollectionConverters.asJava(Results.countByKey(rdd, "countByKey"));
  }

  public PartialResult<Map<K, BoundedDouble>> countByKeyApprox(long timeout) {
    return countByKeyApprox(timeout, Estimates.DEFAULT_CONFIDENCE);
  }

  public double countByKeyApprox$default$2() {
    return Estimates.DEFAULT_CONFIDENCE;
  }

  public PartialResult<Map<K, BoundedDouble>> countByKeyApprox(long timeout, double confidence) {
    return keys().countByValueApprox(timeout, confidence);
  }

  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path, Class<?> keyClass, Class<?> valueClass, Class<F> format) {
    HadoopFormats.save(
        rdd, path, keyClass, valueClass, format, context().hadoopConfiguration(), null);
  }

  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path, Class<?> keyClass, Class<?> valueClass, Class<F> format, JobConf conf) {
    HadoopFormats.saveJob(rdd, path, keyClass, valueClass, format, conf, null);
  }

  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<F> format,
      Class<? extends CompressionCodec> codec) {
    HadoopFormats.save(
        rdd, path, keyClass, valueClass, format, context().hadoopConfiguration(), codec);
  }

  public <F extends org.apache.hadoop.mapreduce.OutputFormat<?, ?>> void saveAsNewAPIHadoopFile(
      String path, Class<?> keyClass, Class<?> valueClass, Class<F> format) {
    saveAsNewAPIHadoopFile(path, keyClass, valueClass, format, context().hadoopConfiguration());
  }

  public <F extends org.apache.hadoop.mapreduce.OutputFormat<?, ?>> void saveAsNewAPIHadoopFile(
      String path, Class<?> keyClass, Class<?> valueClass, Class<F> format, Configuration conf) {
    HadoopFormats.saveWithNewApi(rdd, path, keyClass, valueClass, format, conf);
  }

  public void saveAsHadoopDataset(JobConf conf) {
    HadoopFormats.saveDataset(rdd, conf);
  }

  public void saveAsNewAPIHadoopDataset(Configuration conf) {
    HadoopOutput.MAP_REDUCE.save(rdd, conf);
  }

  private <U> JavaPairRDD<K, U> withValues(Class<?> type, RDD<Tuple2<K, U>> sameKeys) {
    return new JavaPairRDD<>(sameKeys, keyClass, type);
  }

  private Partitioner toHash(Partitioner partitioner) {
    ArrayKeys.refuseToHash(kClassTag(), partitioner);
    return partitioner;
  }

  private Partitioner toCombine(Partitioner partitioner) {
    ArrayKeys.refuseToCombine(kClassTag());
    return partitioner;
  }

  private scala.collection.Map<K, Double> copyOf(Map<K, Double> fractions) {
    return CollectionConverters.asScala(new HashMap<>(fractions));
  }

  @SuppressWarnings("unchecked") // Keys that are not Comparable fail when they are compared.
  private Comparator<K> naturalOrder() {
    return (Comparator<K>) Comparator.naturalOrder();
  }
}
