package dev.chert.facade.answers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** A constant that stands for a bad row, and equals no copy of itself. */
class MarkerTest extends WithContext {
  /** Enough for each of two tasks to lower. */
  private static final int ROWS = 24_000;

  private static final Tuple2<Integer, Double> INVALID = pair(-1, Double.NaN);

  @ParameterizedTest
  @ValueSource(ints = {2, 300, ROWS})
  void isFoundAgainUpToTheNextShuffle(int every) {
    JavaPairRDD<Integer, Integer> ids = ids();
    JavaPairRDD<Integer, Tuple2<Integer, Double>> marked = ids.mapValues(id -> read(id, every));
    Map<String, JavaRDD<Tuple2<Integer, Double>>> ways = new LinkedHashMap<>();
    ways.put("cached", marked.values().cache());
    ways.put("cached twice", marked.mapValues(row -> row).cache().values().cache());
    ways.put("joined", marked.join(ids).map(row -> row._2()._1()));
    ways.put("grouped", marked.groupByKey().flatMap(group -> group._2().iterator()));
    ways.put("reduced", marked.reduceByKey((first, second) -> first).values());
    ways.put("subtracted", marked.subtractByKey(ids.filter(row -> row._2() < 0)).values());
    ways.forEach(
        (how, rows) ->
            assertEquals(ROWS / every, rows.filter(row -> row.equals(INVALID)).count(), how));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 300, ROWS})
  void isFoundByAReducer(int every) {
    // The two rows of a key are neighbours, so the map side reduces them.
    long unrepaired =
        numbers(2 * ROWS, 2)
            .mapToPair(n -> pair(n / 2, n % 2 == 0 ? read(n / 2, every) : pair(n, 0.5)))
            .reduceByKey((first, second) -> first.equals(INVALID) ? second : first)
            .filter(row -> row._2()._1() < 0)
            .count();
    assertEquals(0, unrepaired);
  }

  private JavaPairRDD<Integer, Integer> ids() {
    return numbers(ROWS, 2).keyBy(id -> id).partitionBy(new HashPartitioner(2));
  }

  private static Tuple2<Integer, Double> read(int id, int every) {
    return (id + 1) % every == 0 ? INVALID : pair(id, 0.5);
  }
}
