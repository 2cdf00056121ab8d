package dev.chert.facade.answers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Rows that a caught exception gives a null, at one depth or another, among many without. */
class SparseNullsTest extends WithContext {
  private static final int ROWS = 60_000;

  @ParameterizedTest
  @ValueSource(ints = {25, 140, 9_000})
  void comeBackInTheirPlaces(int every) {
    List<Tuple2<Integer, Tuple2<String, Long>>> expected =
        IntStream.range(0, ROWS).mapToObj(n -> row(n, every)).toList();
    JavaPairRDD<Integer, Tuple2<String, Long>> rows =
        numbers(ROWS, 2).mapToPair(n -> row(n, every));
    JavaPairRDD<Integer, Tuple2<String, Long>> placed = rows.partitionBy(new HashPartitioner(1));

    assertEquals(expected, placed.collect());
    assertEquals(expected, rows.sortByKey().collect());
    assertEquals(expected, byKey(placed.groupByKey().flatMapValues(Iterable::iterator)));
    assertEquals(expected, byKey(rows.reduceByKey((first, second) -> first)));
    assertEquals(expected, rows.cache().collect());
  }

  private static <V> List<Tuple2<Integer, V>> byKey(JavaPairRDD<Integer, V> rows) {
    return rows.collect().stream().sorted(Comparator.comparing(Tuple2::_1)).toList();
  }

  private static Tuple2<Integer, Tuple2<String, Long>> row(int n, int every) {
    String name = "a name too long for a view " + n;
    try {
      return pair(n, pair(name, (long) n / ((n + 1) % every)));
    } catch (ArithmeticException e) {
      return switch (n / every % 3) {
        case 0 -> pair(n, null);
        case 1 -> pair(n, pair(name, null));
        default -> pair(n, pair(null, 0L));
      };
    }
  }
}
