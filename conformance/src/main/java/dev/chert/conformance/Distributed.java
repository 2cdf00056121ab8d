package dev.chert.conformance;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * What goes wrong most easily when tasks run in several JVMs. It prints the same in one JVM, where
 * it kills nothing, as on a cluster, where it damages map files and kills three executors. Tasks
 * need two attempts.
 *
 * <p>Usage: {@code Distributed WORK_DIR [SUITE_ARGUMENT...]}. The directory is left with a file for
 * each executor that was used or killed. The {@link Suite} runs in the same context.
 */
public final class Distributed {
  enum Colour {
    RED,
    GREEN,
    BLUE {}
  }

  record Tile(Colour colour, int size) implements Serializable {}

  /** Its label is no part of its equality. */
  static final class Swatch implements Serializable {
    private final Colour colour;
    private final int shade;
    private final String label;

    Swatch(Colour colour, int shade, String label) {
      this.colour = colour;
      this.shade = shade;
      this.label = label;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Swatch that && colour == that.colour && shade == that.shade;
    }

    @Override
    public int hashCode() {
      return Objects.hash(colour, shade);
    }

    @Override
    public String toString() {
      return colour + "/" + shade + label.substring(0, 1);
    }
  }

  private final JavaSparkContext sc;
  private final String work;

  private Distributed(JavaSparkContext sc, String work) {
    this.sc = sc;
    this.work = work;
  }

  public static void main(String[] args) throws Exception {
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
      Distributed cases = new Distributed(sc, Path.of(args[0]).toAbsolutePath().toString());
      cases.identityKeys();
      cases.sharedValues();
      cases.retries();
      cases.caches();
      cases.changesAroundCaches();
      cases.largePartition();
      cases.cancellation();
      cases.damagedMapOutputs();
      cases.lostExecutors();
      if (args.length > 1) {
        System.setProperty(Suite.ONE_CONTEXT, "true");
        Suite.main(List.of(args).subList(1, args.length).toArray(String[]::new));
      }
    }
  }

  private void identityKeys() {
    String directory = work;
    JavaRDD<Integer> numbers =
        Rows.range(sc, 24_000, 8)
            .mapPartitions(
                rows -> {
                  long pid = ProcessHandle.current().pid();
                  isFirst(directory, "jvm-" + pid);
                  // JVMs that run the same code would otherwise draw the same identity hashes.
                  for (long i = pid % 1_000; i >= 0; i--) {
                    var unused = System.identityHashCode(new Object());
                  }
                  return rows;
                });
    Map<String, Function<Integer, Object>> keys = new TreeMap<>();
    keys.put("enum", n -> colour(n));
    keys.put("JDK enum", n -> DayOfWeek.of(1 + n % 7));
    keys.put("tuple", n -> new Tuple2<>(colour(n), n % 4));
    keys.put("record", n -> new Tile(colour(n), n % 4));
    keys.put("list", n -> List.of(n % 2, new Tuple2<>("a", colour(n))));
    keys.put("class", n -> new Swatch(colour(n), n % 4, "#" + n));
    keys.forEach(
        (kind, key) -> {
          JavaPairRDD<Object, Integer> pairs = numbers.keyBy(key);
          Show.value(
              kind + " keys, reduced", () -> sorted(pairs.reduceByKey(Integer::sum, 5).collect()));
          Show.value(kind + " keys, grouped", () -> pairs.groupByKey(7).count());
        });
    JavaPairRDD<Colour, Integer> sums = numbers.keyBy(n -> colour(n)).reduceByKey(Integer::sum, 64);
    Show.value("enum keys, looked up", () -> Stream.of(Colour.values()).map(sums::lookup).toList());
    Show.value(
        "enum keys, subtracted",
        () ->
            sorted(
                sums.subtract(
                        sums.filter(sum -> sum._1() == Colour.RED).repartition(2),
                        sums.partitioner().get())
                    .collect()));
  }

  private void sharedValues() throws IOException {
    Broadcast<List<String>> names = sc.broadcast(List.of("zero", "one"));
    Broadcast<List<Broadcast<List<String>>>> nested = sc.broadcast(List.of(names));
    JavaRDD<String> named = Rows.range(sc, 4, 4).map(n -> nested.value().get(0).value().get(n % 2));
    Show.value("broadcast", named::collect);
    names.unpersist();
    Show.value("broadcast, fetched again", named::collect);
    nested.destroy();
    Show.outcome("broadcast, destroyed", named::collect);
    sc.addFile(Files.writeString(Path.of(work, "greeting.txt"), "hello").toString());
    Show.value(
        "added file",
        () ->
            Rows.range(sc, 2, 2)
                .map(n -> Files.readString(Path.of(SparkFiles.get("greeting.txt"))))
                .collect());
    Show.value(
        "added file, on the driver",
        () -> Files.readString(Path.of(SparkFiles.get("greeting.txt"))));
    sc.setLocalProperty("colour", "red");
    Show.value(
        "local property",
        () ->
            Rows.range(sc, 2, 2)
                .map(
                    n ->
                        TaskContext.get().getLocalProperty("colour") + TaskContext.getPartitionId())
                .collect());
  }

  private void retries() {
    CollectionAccumulator<Integer> seen = sc.sc().collectionAccumulator();
    LongAccumulator filled = sc.sc().longAccumulator();
    JavaRDD<Integer> failingOnce =
        counted(Rows.range(sc, 12, 4), filled)
            .cache()
            .map(
                n -> {
                  seen.add(n);
                  if (n % 3 == 2 && TaskContext.get().attemptNumber() == 0) {
                    throw new IOException("the first attempt fails");
                  }
                  return n;
                });
    Show.value(
        "retried maps",
        () -> List.of(failingOnce.repartition(3).collect(), seen.value(), filled.value()));
    Show.value(
        "retried results", () -> List.of(failingOnce.count(), seen.value().size(), filled.value()));

    String directory = work;
    JavaRDD<Integer> mended =
        Rows.range(sc, 8, 4)
            .map(
                n -> {
                  if (n == 7 && !Files.exists(Path.of(directory, "mended"))) {
                    throw new Failures.Planted("not yet");
                  }
                  return n;
                })
            .repartition(2);
    Show.outcome("a failed shuffle", mended::collect);
    Show.value("the same, mended", () -> isFirst(directory, "mended") ? mended.collect() : null);
  }

  private void caches() throws IOException {
    LongAccumulator computed = sc.sc().longAccumulator();
    JavaPairRDD<Integer, Integer> shared =
        counted(Rows.range(sc, 3_000, 3), computed).keyBy(n -> n % 50).cache();
    Show.value(
        "two stages fill one cache",
        () -> List.of(shared.join(shared.reduceByKey(Math::max, 2)).count(), computed.value()));
    // One task reads partitions of both executors.
    for (StorageLevel level : List.of(StorageLevel.MEMORY_ONLY(), StorageLevel.DISK_ONLY())) {
      JavaRDD<Object> drawn =
          Rows.range(sc, 8, 8)
              .<Object>map(n -> n % 2 == 0 ? Math.random() : new BigDecimal(Math.random()))
              .persist(level);
      Show.value(
          "a cache is read, not drawn again",
          () -> drawn.collect().toString().equals(drawn.coalesce(1).collect().toString()));
    }
    JavaRDD<Integer> local = Rows.range(sc, 8, 8).map(n -> n * n);
    local.rdd().localCheckpoint();
    Show.value(
        "local checkpoint",
        () -> List.of(local.first(), local.isCheckpointed(), local.coalesce(1).collect()));
    sc.setCheckpointDir(Files.createTempDirectory(Path.of(work), "checkpoints").toString());
    JavaRDD<Integer> saved = local.repartition(2);
    saved.checkpoint();
    Show.value("checkpoint", () -> List.of(saved.count(), saved.isCheckpointed(), saved.collect()));
    LongAccumulator sorted = sc.sc().longAccumulator();
    JavaRDD<Integer> skewed = Rows.range(sc, 9_000, 1).union(Rows.range(sc, 70, 7));
    Show.value(
        "a skewed sort",
        () ->
            List.of(
                counted(skewed, sorted).sortBy(n -> -n, true, 3).glom().map(List::size).collect(),
                sorted.value()));
  }

  private void changesAroundCaches() {
    JavaRDD<long[]> cells =
        Rows.range(sc, 40_000, 4).repartition(4).map(n -> new long[] {n}).cache();
    cells.foreach(cell -> cell[0] *= 3);
    // Some partitions come from the other executor.
    Show.value(
        "cached objects that were changed",
        () -> cells.coalesce(1).map(cell -> cell[0]).reduce(Long::sum));

    int[] met = {0};
    Show.value(
        "captured on both sides of a cache",
        () -> Rows.range(sc, 6, 2).map(n -> ++met[0]).cache().map(n -> n + "/" + met[0]).collect());

    LongAccumulator both = sc.sc().longAccumulator();
    JavaRDD<Integer> inner = counted(Rows.range(sc, 6, 3), both).map(n -> ++met[0]).cache();
    JavaRDD<Integer> outer = counted(inner, both).map(n -> 10 * n + met[0]).cache();
    // The one task has added to the accumulator by the time that it fills its second partition.
    JavaRDD<String> last = counted(outer, both).map(n -> n + "/" + met[0]).coalesce(1);
    Show.value("the same with an accumulator", () -> List.of(last.collect(), both.value()));
    Show.value("the same from the cache", () -> List.of(last.collect(), both.value()));

    LongAccumulator read = sc.sc().longAccumulator();
    JavaRDD<Long> sums =
        counted(Rows.range(sc, 8, 4), read).cache().map(n -> read.value()).cache().coalesce(1);
    Show.value("an accumulator read in a task", () -> List.of(sums.collect(), read.value()));
  }

  /** 120 MB in one partition, folded in an order that shows. */
  private void largePartition() {
    Show.value(
        "a partition larger than the budget",
        () ->
            Rows.range(sc, 8, 8)
                .flatMap(map -> IntStream.range(map * 125_000, (map + 1) * 125_000).iterator())
                .map(n -> n + "-".repeat(100))
                .repartition(1)
                .aggregate(0, (hash, row) -> 31 * hash + row.hashCode(), Integer::sum));
  }

  private void cancellation() throws InterruptedException {
    String directory = work;
    JavaFutureAction<Long> endless =
        Rows.range(sc, 20_000, 2)
            .map(
                n -> {
                  isFirst(directory, "started");
                  Thread.sleep(200);
                  return n;
                })
            .countAsync();
    while (!Files.exists(Path.of(work, "started"))) {
      Thread.sleep(20);
    }
    Show.value("cancelled", () -> endless.cancel(true));
    Show.value("its cores are free again", () -> Rows.range(sc, 4, 4).count());
  }

  private void damagedMapOutputs() {
    String directory = work;
    LongAccumulator mapped = sc.sc().longAccumulator();
    JavaRDD<Integer> shuffled = counted(Rows.range(sc, 40_000, 4), mapped).repartition(2);
    shuffled.count();
    Rows.range(sc, 4, 4)
        .foreach(
            n -> {
              // A standalone worker tells its executors where to keep their files.
              String own = System.getenv("SPARK_EXECUTOR_DIRS");
              if (own != null) {
                damageMapFiles(new File(own), directory);
              }
            });
    Show.value("damaged map outputs", () -> List.of(shuffled.collect().hashCode(), mapped.value()));
  }

  private static void damageMapFiles(File file, String directory) throws IOException {
    // Spark may be removing those of earlier shuffles meanwhile.
    for (File child : Objects.requireNonNullElse(file.listFiles(), new File[0])) {
      damageMapFiles(child, directory);
    }
    if (file.getName().matches("shuffle_.*\\.data")) {
      try (RandomAccessFile map = new RandomAccessFile(file, "rw")) {
        map.seek(map.length() / 3);
        map.writeBytes("damage");
      }
      isFirst(directory, "damaged");
    }
  }

  /** One dies among the maps, and one in each job that reads the shuffle and writes an output. */
  private void lostExecutors() {
    String directory = work;
    boolean kills = !sc.isLocal();
    LongAccumulator cached = sc.sc().longAccumulator();
    LongAccumulator mapped = sc.sc().longAccumulator();
    LongAccumulator reduced = sc.sc().longAccumulator();
    JavaRDD<Integer> numbers = counted(Rows.range(sc, 80_000, 8), cached).cache();
    numbers.count();
    JavaPairRDD<Integer, Long> folds =
        counted(numbers, mapped)
            .mapToPair(
                n -> {
                  dieOnce(kills && n == 55_555, directory, "killed-mapping");
                  return new Tuple2<>(n % 997, (long) n);
                })
            .reduceByKey((a, b) -> a * 31 + b, 6)
            .mapToPair(
                pair -> {
                  reduced.add(1);
                  dieOnce(kills && pair._1() == 501, directory, "killed-reducing");
                  return pair;
                });
    Callable<List<Long>> counts = () -> List.of(cached.value(), mapped.value(), reduced.value());
    Show.value(
        "Hadoop's output",
        () -> {
          folds.saveAsHadoopFile(
              work + "/hadoop", Integer.class, Long.class, TextOutputFormat.class);
          return files("hadoop");
        });
    Show.value("accumulators", counts);
    Show.value(
        "text output",
        () -> {
          folds
              .map(
                  pair -> {
                    dieOnce(kills && pair._1() == 502, directory, "killed-writing");
                    return pair;
                  })
              .saveAsTextFile(work + "/text");
          return files("text");
        });
    Show.value("the cache", () -> numbers.reduce(Integer::sum));
    Show.value("accumulators", counts);
  }

  private List<String> files(String output) throws IOException {
    List<String> described = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of(work, output))) {
      for (Path file : files.sorted().toList()) {
        String name = file.getFileName().toString();
        described.add(
            name.endsWith(".crc") ? name : name + "=" + Files.readString(file).hashCode());
      }
    }
    return described;
  }

  private static JavaRDD<Integer> counted(JavaRDD<Integer> rows, LongAccumulator count) {
    return rows.map(
        n -> {
          count.add(1);
          return n;
        });
  }

  private static Colour colour(int n) {
    return Colour.values()[n % 3];
  }

  private static List<String> sorted(List<?> rows) {
    return rows.stream().map(Object::toString).sorted().toList();
  }

  private static void dieOnce(boolean isTime, String directory, String mark) throws IOException {
    if (isTime && isFirst(directory, mark)) {
      Runtime.getRuntime().halt(137);
    }
  }

  private static boolean isFirst(String directory, String mark) throws IOException {
    try {
      Files.createFile(Path.of(directory, mark));
      return true;
    } catch (FileAlreadyExistsException taken) {
      return false;
    }
  }
}
