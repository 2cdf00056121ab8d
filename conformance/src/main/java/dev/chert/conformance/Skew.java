package dev.chert.conformance;

import java.io.IOException;
import java.io.Serializable;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Lopsided and oversized jobs whose answers follow from their size, to be run with little memory.
 * Usage: {@code Skew WORK_DIR NAME_REGEX SCALE}. Prints a line per job, and exits with 1 if any was
 * wrong or failed.
 */
public final class Skew {
  /** A key with no column form: it has a transient field, and is equal by a method of its own. */
  static final class Opaque implements Comparable<Opaque>, Serializable {
    private final String text;
    private transient int hash;

    Opaque(String text) {
      this.text = text;
    }

    @Override
    public int compareTo(Opaque other) {
      return text.compareTo(other.text);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Opaque opaque && text.equals(opaque.text);
    }

    @Override
    public int hashCode() {
      hash = hash != 0 ? hash : text.hashCode();
      return hash;
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** The first and last key of a sorted partition, and the sum of its values. */
  private record Span(String first, String last, long sum) implements Serializable {}

  private interface Job {
    void run(Skew skew) throws IOException;
  }

  private static final Pattern NAMES_A_LIMIT =
      Pattern.compile("over the limit of|Raise spark.memory.offHeap.size");

  private final JavaSparkContext sc;
  private final Path work;
  private final double scale;
  private final boolean objects;
  private final Function<String, Object> toKey;

  private Skew(JavaSparkContext sc, Path work, double scale, boolean objects) {
    this.sc = sc;
    this.work = work;
    this.scale = scale;
    this.objects = objects;
    this.toKey = objects ? Opaque::new : text -> text;
  }

  public static void main(String[] args) throws IOException {
    Path work = Files.createDirectories(Path.of(args[0]));
    boolean allRight = true;
    for (Map.Entry<String, Job> job : jobs().entrySet()) {
      for (boolean objects : new boolean[] {false, true}) {
        String name = job.getKey() + (objects ? " of objects" : " of columns");
        if (Pattern.compile(args[1]).matcher(name).find()) {
          long start = System.nanoTime();
          String outcome = "right";
          try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
            job.getValue().run(new Skew(sc, work, Double.parseDouble(args[2]), objects));
          } catch (Exception | OutOfMemoryError e) {
            e.printStackTrace();
            outcome = e.toString();
            allRight = false;
          }
          System.out.printf(
              Locale.ROOT, "%s: %s (%.1f s)%n", name, outcome, (System.nanoTime() - start) / 1e9);
        }
      }
    }
    System.exit(allRight ? 0 : 1);
  }

  private static Map<String, Job> jobs() {
    Map<String, Job> jobs = new LinkedHashMap<>();
    jobs.put("hot-key-reduce", Skew::reduceHotKey);
    jobs.put("hot-key-group", Skew::groupHotKey);
    jobs.put("hot-key-join", Skew::joinHotKey);
    jobs.put("one-key-join", Skew::joinOneKey);
    jobs.put("distinct-keys", Skew::distinctKeys);
    jobs.put("sort-sorted", skew -> skew.sort(4e6, n -> "" + (1_000_000_000 + n)));
    jobs.put("sort-all-equal", skew -> skew.sort(4e6, n -> "same"));
    jobs.put("sort-hot-key", skew -> skew.sort(4e6, Skew::halfHot));
    String prefix = "p".repeat(1000);
    jobs.put("sort-long-prefixes", skew -> skew.sort(5e5, n -> prefix + n * 7919 % 100_003));
    jobs.put("sort-negative-zero", Skew::sortNegativeZero);
    jobs.put("colliding-hashes", Skew::collidingHashes);
    jobs.put("long-line", Skew::longLine);
    jobs.put("many-partitions", Skew::manyPartitions);
    jobs.put("many-files", Skew::manyFiles);
    jobs.put("huge-partition", Skew::hugePartition);
    jobs.put("refused-group", Skew::refusedGroup);
    jobs.put("refused-line", Skew::refusedLine);
    for (String level :
        List.of("MEMORY_ONLY", "MEMORY_ONLY_SER", "MEMORY_AND_DISK", "DISK_ONLY", "OFF_HEAP")) {
      jobs.put("cache-" + level, skew -> skew.cache(StorageLevel.fromString(level)));
    }
    return jobs;
  }

  private void reduceHotKey() {
    long rows = size(4e6);
    JavaPairRDD<Object, Long> sums = pairs(rows, 4, Skew::halfHot).reduceByKey(Long::sum, 2);
    expect(rows / 2 + 1, sums.count());
    expect(sumBelow(rows), sums.values().reduce(Long::sum));
  }

  private void groupHotKey() {
    long rows = size(4e6);
    JavaRDD<Long> sums =
        pairs(rows, 4, Skew::halfHot)
            .groupByKey(2)
            .values()
            .map(
                values -> {
                  long sum = 0;
                  for (long value : values) {
                    sum += value;
                  }
                  return sum;
                });
    expect(sumBelow(rows), sums.reduce(Long::sum));
  }

  private void joinHotKey() {
    long rows = size(4e6);
    JavaPairRDD<Object, Long> small = pairs(1, 1, Skew::halfHot);
    expect(rows / 2, pairs(rows, 4, Skew::halfHot).join(small, 2).count());
    expect(rows, small.rightOuterJoin(pairs(rows, 4, Skew::halfHot), 2).count());
  }

  private void joinOneKey() {
    long rows = size(1e4);
    JavaPairRDD<Object, Long> side = pairs(rows, 2, n -> "one");
    expect(
        2 * rows * sumBelow(rows),
        side.join(side).map(row -> row._2()._1() + row._2()._2()).reduce(Long::sum));
  }

  private void distinctKeys() {
    long rows = size(5e6);
    JavaPairRDD<Object, Long> pairs = pairs(rows, 2, n -> "key " + n);
    expect(rows, pairs.keys().distinct(1).count());
    expect(rows - 2, pairs.subtractByKey(pairs(2, 1, n -> "key " + n), 1).count());
  }

  /** The rows are in order, within partitions and across them, ties by arrival. None is missing. */
  private void sort(double size, Function<Long, String> key) {
    long rows = size(size);
    List<Span> spans = pairs(rows, 4, key).sortByKey(true, 2).mapPartitions(Skew::span).collect();
    for (int i = 1; i < spans.size(); i++) {
      expect(true, spans.get(i - 1).last().compareTo(spans.get(i).first()) < 0);
    }
    expect(sumBelow(rows), spans.stream().mapToLong(Span::sum).sum());
  }

  /** The comparator has to be called after all, since a radix key would put -0.0 first. */
  private void sortNegativeZero() {
    long rows = size(4e6);
    Comparator<Double> plain =
        (Comparator<Double> & Serializable) (a, b) -> a < b ? -1 : a > b ? 1 : 0;
    Function<String, Object> key = toKey;
    List<Span> spans =
        pairs(rows, 4, n -> "")
            .mapToPair(pair -> new Tuple2<>(pair._2() == 1000 ? -0.0 : pair._2() % 1000, pair._2()))
            .sortByKey(plain, true, 1)
            .map(row -> new Tuple2<>(key.call("" + (1000 + row._1())), row._2()))
            .mapPartitions(Skew::span)
            .collect();
    expect(sumBelow(rows), spans.get(0).sum());
  }

  /** Checks the order of one partition. An empty one has no span. */
  private static Iterator<Span> span(Iterator<Tuple2<Object, Long>> sorted) {
    if (!sorted.hasNext()) {
      return Collections.emptyIterator();
    }
    Tuple2<Object, Long> last = sorted.next();
    String first = last._1().toString();
    long sum = last._2();
    while (sorted.hasNext()) {
      Tuple2<Object, Long> row = sorted.next();
      int order = last._1().toString().compareTo(row._1().toString());
      expect(true, order < 0 || (order == 0 && last._2() < row._2()));
      sum += row._2();
      last = row;
    }
    return List.of(new Span(first, last._1().toString(), sum)).iterator();
  }

  private void collidingHashes() {
    // Objects that only equals tells apart have to be compared pair by pair.
    long keys = size(objects ? 1e4 : 5e4);
    JavaPairRDD<Object, Long> pairs = pairs(2 * keys, 2, n -> colliding(n / 2));
    expect(keys, (long) pairs.reduceByKey(Long::sum).values().collect().size());
    expect(keys, (long) pairs.groupByKey().keys().collect().size());
    expect(4 * keys, pairs.join(pairs).count());
  }

  private void longLine() throws IOException {
    long words = size(1e7);
    Path file = work.resolve("line");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("first\n");
      for (long word = 0; word < words; word++) {
        out.write("ten bytes ");
      }
      out.write("\nlast\n");
    }
    Function<String, Object> key = toKey;
    JavaRDD<Object> lines = sc.textFile(file.toString()).map(key);
    expect(10 * words + 9, lines.map(line -> (long) line.toString().length()).reduce(Long::sum));
  }

  private void manyPartitions() {
    int partitions = (int) size(1e4);
    long rows = 100L * partitions;
    JavaPairRDD<Object, Long> sums =
        pairs(rows, partitions, n -> "key " + n / 2).reduceByKey(Long::sum, partitions);
    expect(sumBelow(rows), sums.values().fold(0L, Long::sum));
  }

  private void manyFiles() throws IOException {
    long files = size(5e4);
    Path directory = work.resolve("files-" + files);
    if (!Files.exists(directory)) {
      Files.createDirectory(directory);
      for (long file = 0; file < files; file++) {
        Files.writeString(directory.resolve("f" + file), "shared\nown " + file + "\n");
      }
    }
    expect(files + 1, sc.textFile(directory.toString()).map(toKey).distinct(4).count());
    expect(files, sc.wholeTextFiles(directory.toString()).count());
  }

  private void hugePartition() {
    long rows = size(2.3e5);
    String padding = "x".repeat(10_000);
    JavaPairRDD<Object, Long> one =
        pairs(rows, 1, n -> n + padding).repartitionAndSortWithinPartitions(new HashPartitioner(1));
    expect(sumBelow(rows), one.values().reduce(Long::sum));
  }

  /** One key has four heaps' worth of values. */
  private void refusedGroup() {
    Function<String, Object> value = toKey;
    String padding = "x".repeat(10_000);
    JavaPairRDD<Integer, Object> pairs =
        pairs(Runtime.getRuntime().maxMemory() / 2_500, 2, n -> "")
            .mapToPair(pair -> new Tuple2<>(1, value.call(pair._2() + padding)));
    expectRefusal(() -> pairs.groupByKey(1).count());
  }

  private void refusedLine() throws IOException {
    Path file = work.resolve("line");
    Files.write(file, new byte[0]);
    byte[] piece = "x".repeat(1 << 20).getBytes(StandardCharsets.US_ASCII);
    for (long i = 0; i < (Runtime.getRuntime().maxMemory() >> 20) * 3 / 4; i++) {
      Files.write(file, piece, StandardOpenOption.APPEND);
    }
    expectRefusal(() -> sc.textFile(file.toString()).map(toKey).collect());
  }

  private void expectRefusal(Runnable action) {
    try {
      action.run();
    } catch (Exception refusal) {
      if (!NAMES_A_LIMIT.matcher(refusal.toString()).find()) {
        throw refusal;
      }

      expect(2L, Rows.range(sc, 2, 2).count());
      return;
    }
    throw new IllegalStateException("WRONG: it was not refused");
  }

  private void cache(StorageLevel level) {
    long rows = size(6e5);
    String padding = "x".repeat(1000);
    var computed = sc.sc().longAccumulator();
    JavaPairRDD<Object, Long> cached =
        pairs(
                rows,
                8,
                n -> {
                  computed.add(1);
                  return n + padding;
                })
            .persist(level);
    expect(rows, cached.count());
    expect(sumBelow(rows), cached.values().reduce(Long::sum));
    expect(true, computed.sum() == rows || level.equals(StorageLevel.MEMORY_ONLY()));
  }

  /** The numbers below {@code rows}, in order, as values. */
  private JavaPairRDD<Object, Long> pairs(long rows, int partitions, Function<Long, String> text) {
    Function<String, Object> key = toKey;
    return Rows.range(sc, partitions, partitions)
        .flatMap(
            p -> LongStream.range(rows * p / partitions, rows * (p + 1) / partitions).iterator())
        .mapToPair(n -> new Tuple2<>(key.call(text.call(n)), n));
  }

  /** Even, and at least two. */
  private long size(double atScaleOne) {
    return 2 * Math.max(1, (long) (atScaleOne * scale / 2));
  }

  private static String halfHot(long n) {
    return n % 2 == 0 ? "hot" : "key " + n;
  }

  /** All share one hash code, because "Aa" and "BB" do. */
  private static String colliding(long n) {
    StringBuilder text = new StringBuilder();
    for (int bit = 0; bit < 24; bit++) {
      text.append((n >> bit & 1) == 0 ? "Aa" : "BB");
    }
    return text.toString();
  }

  private static long sumBelow(long end) {
    return end * (end - 1) / 2;
  }

  private static <T> void expect(T expected, T actual) {
    if (!Objects.equals(expected, actual)) {
      throw new IllegalStateException("WRONG: expected " + expected + ", but got " + actual);
    }
  }
}
