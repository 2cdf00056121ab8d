package dev.chert.runtime;

import dev.chert.lowering.Order;
import dev.chert.memory.ScratchDirectory;
import dev.chert.runtime.operator.Execution;
import dev.chert.runtime.operator.RowModel;
import dev.chert.runtime.operator.RowSerializer;
import dev.chert.runtime.plan.Node;
import dev.chert.runtime.plan.Partitioner;
import dev.chert.runtime.report.Reporter;
import dev.chert.runtime.schedule.Job;
import dev.chert.runtime.schedule.Scheduler;
import dev.chert.runtime.stage.Action;
import dev.chert.runtime.stage.Actions;
import dev.chert.runtime.stage.CacheLevel;
import dev.chert.runtime.stage.JobException;
import dev.chert.runtime.stage.StageRunner;
import dev.chert.runtime.stage.Surroundings;
import dev.chert.runtime.stage.ThreadRunner;
import dev.chert.runtime.storage.BlockStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.IntSupplier;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs on plan nodes: what a Spark context is underneath. A job that gives no answer throws a
 * {@link JobException}. A node belongs to the first engine that runs it. Thread-safe.
 */
public final class Engine implements AutoCloseable, Surroundings.Opaque {
  /** Each wave of {@code take} scans at most this many times the partitions scanned so far. */
  private static final int TAKE_GROWTH = 4;

  private final OptionalInt configuredParallelism;
  private final Execution execution;
  private final RowSerializer serializer;
  private final BlockStore store;
  private final StageRunner runner;
  private final Scheduler scheduler;
  private final Reporter reporter;
  private final ScratchDirectory scratch;

  /**
   * @param settings Spark's configuration
   * @param maxAttempts how often a task may fail before its job does
   */
  public Engine(
      Map<String, String> settings,
      int threads,
      int maxAttempts,
      RowModel model,
      RowSerializer serializer) {
    this(
        settings,
        threads,
        model,
        serializer,
        (tuning, execution) -> new ThreadRunner(execution, serializer, threads, maxAttempts));
  }

  /** An engine whose tasks run on a cluster. */
  public Engine(
      Map<String, String> settings,
      Cluster.Provider cluster,
      RowModel model,
      RowSerializer serializer) {
    this(
        settings,
        1,
        model,
        serializer,
        (tuning, execution) -> cluster.connect(tuning, model, serializer));
  }

  private Engine(
      Map<String, String> settings,
      int threads,
      RowModel model,
      RowSerializer serializer,
      BiFunction<Map<String, String>, Execution, StageRunner> startRunner) {
    boolean explains = Boolean.parseBoolean(settings.get("spark.chert.explain"));
    Map<String, String> tuning = new HashMap<>(settings);
    if (explains) {
      // So that a trial on a little data shows what would be lowered on much.
      tuning.putIfAbsent("spark.chert.lowering.minRows", "0");
    }
    this.configuredParallelism = parallelism(settings.get("spark.default.parallelism"));
    this.serializer = serializer;
    this.reporter = new Reporter(settings, text -> System.err.print(text));
    this.scratch = new ScratchDirectory(settings.get("spark.local.dir"));
    this.execution = new Execution(tuning, model, threads, scratch::path);
    scratch.clearAbandoned();
    this.store = new BlockStore(execution.budget().limit());

    this.runner = startRunner.apply(tuning, execution);
    this.scheduler = new Scheduler(runner, store, reporter, execution.assumedIdentityTest());
  }

  public Execution execution() {
    return execution;
  }

  public RowModel model() {
    return execution.model();
  }

  public int defaultParallelism() {
    return configuredParallelism.orElseGet(runner::parallelism);
  }

  /** Null if tasks run in this process. */
  public @Nullable Cluster cluster() {
    return runner instanceof Cluster cluster ? cluster : null;
  }

  public Partitioner defaultPartitioner(List<Node> inputs) {
    return Partitioner.defaultFor(inputs, configuredParallelism);
  }

  /** One result per partition, in partition order. */
  public <R> List<R> run(Node node, Action<R> action) {
    scheduler.checkOpen();
    return run(node, IntStream.range(0, node.partitions()).toArray(), action);
  }

  public <R> List<R> run(Node node, int[] partitions, Action<R> action) {
    List<R> results = new ArrayList<>(partitions.length);
    run(node, partitions, action, (result, position) -> results.add(result));
    return results;
  }

  /** Hands over each result with its position in {@code partitions}, in that order. */
  public <R> void run(Node node, int[] partitions, Action<R> action, ObjIntConsumer<R> onResult) {
    scheduler.checkOpen();
    for (int partition : partitions) {
      if (partition < 0 || partition >= node.partitions()) {
        throw new IllegalArgumentException(
            "Attempting to access a non-existent partition: %d. Total number of partitions: %d"
                .formatted(partition, node.partitions()));
      }
    }

    scheduler.run(node, Arrays.stream(partitions).boxed().toList(), action, onResult);
    Checkpoints.afterJob(node);
  }

  public List<@Nullable Object> collect(Node node) {
    List<@Nullable Object> rows = new ArrayList<>();
    run(node, Actions.collect()).forEach(rows::addAll);
    return rows;
  }

  public long count(Node node) {
    long count = 0;
    for (long inPartition : run(node, Actions.count())) {
      count += inPartition;
    }
    return count;
  }

  /** The first rows. Scans one partition, then waves sized by what has been found. */
  public List<@Nullable Object> take(Node node, int limit) {
    List<@Nullable Object> rows = new ArrayList<>();
    for (int scanned = 0; rows.size() < limit && scanned < node.partitions(); ) {
      int missing = limit - rows.size();
      long wave = Math.max(1, (long) scanned * TAKE_GROWTH);
      if (!rows.isEmpty()) {
        wave = Math.min(wave, (long) Math.ceil(1.5 * missing * scanned / rows.size()));
      }
      int end = (int) Math.min(scanned + wave, node.partitions());
      for (var found : run(node, IntStream.range(scanned, end).toArray(), Actions.first(missing))) {
        rows.addAll(found.subList(0, Math.min(found.size(), limit - rows.size())));
      }
      scanned = end;
    }
    return rows;
  }

  /** The least rows, sorted. Of tied rows, those of earlier partitions win. */
  public List<@Nullable Object> takeOrdered(Node node, int limit, Order order) {
    List<@Nullable Object> least = new ArrayList<>();
    if (limit == 0) {
      return least;
    }
    run(
        node,
        IntStream.range(0, node.partitions()).toArray(),
        Actions.least(limit, order),
        (rows, partition) -> SortedLists.mergeInto(least, rows, limit, order.comparator()));
    return least;
  }

  /**
   * Samples {@code pairs} now, as Spark does, and keeps their rows for the shuffle.
   *
   * @param order ascending, whatever the direction of the sort
   * @param pairsId the id of the RDD behind {@code pairs}; with the ids that sampling draws from
   *     {@code nextId}, it seeds the sample
   */
  public Node sortByKey(
      Node pairs, int partitions, Order order, boolean ascending, int pairsId, IntSupplier nextId) {
    try (RangeSampling sampling = new RangeSampling(this, pairs, pairsId, nextId)) {
      return sampling.sort(partitions, order, ascending);
    }
  }

  /** The ranges that {@link #sortByKey} would cut. */
  public Partitioner.Range rangePartitioner(
      Node pairs,
      int partitions,
      Order order,
      boolean ascending,
      int samplesPerPartition,
      int pairsId,
      IntSupplier nextId) {
    try (RangeSampling sampling = new RangeSampling(this, pairs, pairsId, nextId)) {
      return sampling.partitioner(partitions, order, ascending, samplesPerPartition);
    }
  }

  /** Keeps each partition once it is computed. */
  public void persist(Node node, CacheLevel level) {
    node.state().persist(store, level);
  }

  public void unpersist(Node node) {
    node.state().unpersist();
  }

  /**
   * After the first job over {@code node}, has {@code save} write it, and reads that from then on.
   */
  public void checkpoint(Node node, Supplier<Node> save, Runnable whenDone) {
    Checkpoints.toFiles(node, save, whenDone);
  }

  /** After the first job over {@code node}, completes its cache and cuts its lineage. */
  public void localCheckpoint(Node node, Runnable whenDone) {
    Checkpoints.toCache(this, node, whenDone);
  }

  /** Calls {@code actions} on another thread, with this thread's local properties. */
  public <T> Job<T> async(Callable<T> actions) {
    return scheduler.async(actions);
  }

  /** For the jobs of this thread, and of threads that it starts from now on. Null removes. */
  public void setLocalProperty(String key, @Nullable String value) {
    scheduler.setLocalProperty(key, value);
  }

  public @Nullable String localProperty(String key) {
    return scheduler.localProperties().get(key);
  }

  /** Cancels the running jobs whose local properties match. */
  public void cancelJobs(Predicate<Map<String, String>> matches, String reason) {
    scheduler.cancelByProperties(matches, reason);
  }

  public void cancelJob(int jobId, String reason) {
    scheduler.cancelById(jobId, reason);
  }

  /** The context class loader of later tasks. Until then it is that of the job's own thread. */
  public void setTaskLoader(ClassLoader loader) {
    scheduler.setTaskLoader(loader);
  }

  /** A private directory, made on first use and removed at close or when the JVM exits. */
  public Path scratchDirectory() {
    return scratch.path();
  }

  public boolean isClosed() {
    return scheduler.isClosed();
  }

  /** Cancels the running jobs and frees everything. */
  @Override
  public void close() {
    scheduler.close();
    reporter.close();
    store.close();
    execution.close();
    scratch.close();
  }

  BlockStore store() {
    return store;
  }

  RowSerializer serializer() {
    return serializer;
  }

  private static OptionalInt parallelism(@Nullable String setting) {
    try {
      return setting == null
          ? OptionalInt.empty()
          : OptionalInt.of(Integer.parseInt(setting.trim()));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "spark.default.parallelism should be int, but was " + setting, e);
    }
  }
}
