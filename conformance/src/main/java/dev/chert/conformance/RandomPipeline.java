package dev.chert.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import scala.Tuple2;

/** One seeded pipeline: random rows and partitions, a few random steps, and a random action. */
final class RandomPipeline<K> {
  /** Makes the key with a given number, which is never negative. */
  record KeyType<K>(String name, boolean sortable, Function<Integer, K> make) {}

  private static final int[] ROW_COUNTS = {0, 1, 4, 12, 40, 40, 300, 300, 2_500, 6_000};
  private static final int[] KEY_COUNTS = {1, 3, 10, 60, 60, 500, 5_000};
  private static final List<KeyType<?>> KEY_TYPES =
      List.of(
          new KeyType<>("int", true, n -> n * 37 - 200),
          new KeyType<>("long", true, n -> n * 0x9E3779B97F4A7C15L),
          new KeyType<>("small long", true, n -> n % 2 == 0 ? n / 2L : -(n / 2L)),
          new KeyType<>("double", true, n -> (n - 5) / 8.0),
          new KeyType<>("string", true, n -> "w" + n),
          new KeyType<>(
              "long string",
              true,
              n -> "a-prefix-past-twelve-bytes-" + n % 9 + "\u00e9\ud83d\ude00" + n),
          new KeyType<>("colliding string", true, Keys::collidingString),
          new KeyType<>("string or null", false, n -> n % 7 == 0 ? null : "s" + n),
          new KeyType<>("tuple", false, n -> new Tuple2<>(n % 5 - 2, "t" + n / 5)),
          new KeyType<>("record", true, n -> new Keys.Cell(n % 11, "c" + n / 11)),
          new KeyType<>(
              "own equals", true, n -> new Keys.Caseless((n % 2 == 0 ? "k" : "K") + n / 2)));

  final JavaSparkContext sc;
  final Random random;
  final KeyType<K> keyType;
  final int keys;
  private final StringJoiner description = new StringJoiner(" ");

  private RandomPipeline(JavaSparkContext sc, Random random, KeyType<K> keyType) {
    this.sc = sc;
    this.random = random;
    this.keyType = keyType;
    this.keys = KEY_COUNTS[random.nextInt(KEY_COUNTS.length)];
  }

  static void run(JavaSparkContext sc, int seed) {
    // The first draws of Random are alike for neighbouring seeds.
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    RandomPipeline<?> pipeline =
        new RandomPipeline<>(sc, random, KEY_TYPES.get(random.nextInt(KEY_TYPES.size())));
    Show.value("seed " + seed, pipeline::evaluate);
  }

  private String evaluate() {
    note(keys + " " + keyType.name() + " keys");
    JavaPairRDD<K, Long> rows = source(ROW_COUNTS[random.nextInt(ROW_COUNTS.length)]);
    for (int steps = random.nextInt(1, 6); steps > 0; steps--) {
      rows = new RandomStep<>(this, rows).apply();
    }
    Object result = act(rows);
    return description + " = " + result;
  }

  JavaPairRDD<K, Long> source(int count) {
    int partitions = random.nextInt(1, 6);
    note("(" + count + " rows in " + partitions + ")");
    List<Tuple2<Integer, Long>> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      rows.add(
          new Tuple2<>(
              random.nextInt(keys),
              random.nextInt(20) == 0 ? random.nextLong() : random.nextLong(-20, 100)));
    }
    Function<Integer, K> key = keyType.make();
    return sc.parallelize(rows, partitions)
        .mapToPair(row -> new Tuple2<>(key.call(row._1()), row._2()));
  }

  void note(String step) {
    description.add(step);
  }

  private Object act(JavaPairRDD<K, Long> rows) {
    int count = random.nextInt(1, 30);
    return switch (random.nextInt(12)) {
      case 0 -> "take " + rows.take(count);
      case 1 -> "count " + rows.count();
      case 2 -> "top " + rows.values().top(count);
      case 3 -> "takeOrdered " + rows.map(row -> row._1() + "/" + row._2()).takeOrdered(count);
      case 4 -> "fold " + rows.values().fold(1L, Long::sum);
      case 5 -> "countByKey " + rows.countByKey().values().stream().sorted().toList();
      case 6 -> "takeSample " + rows.takeSample(false, count, count);
      case 7 -> "collect " + rows.collect();
      default -> "partitions " + rows.glom().collect();
    };
  }
}
