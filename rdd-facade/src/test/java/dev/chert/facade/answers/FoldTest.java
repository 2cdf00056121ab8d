package dev.chert.facade.answers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkDriverExecutionException;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldTest extends WithContext {
  @ParameterizedTest
  @CsvSource({"1, 210", "2, 310", "3, 410"})
  void theZeroEntersOncePerPartitionAndOnceMore(int partitions, int expected) {
    JavaRDD<Integer> rows = sc.parallelize(List.of(1, 2, 3, 4), partitions);
    assertEquals(expected, rows.fold(100, Integer::sum));
    assertEquals(expected, rows.aggregate(100, Integer::sum, Integer::sum));
  }

  @Test
  void aMutableZeroIsCopiedForEachUse() {
    List<Integer> zero = new ArrayList<>(List.of(9));
    List<Integer> all = numbers(4, 2).aggregate(zero, FoldTest::add, FoldTest::addAll);
    assertEquals(List.of(0, 1, 2, 3, 9, 9, 9), all.stream().sorted().toList());

    var byKey =
        numbers(4, 2).keyBy(x -> x % 2).aggregateByKey(zero, FoldTest::add, FoldTest::addAll);
    assertEquals(List.of(9), zero);
    zero.clear();
    assertEquals("[(0,[9, 0, 9, 2]), (1,[9, 1, 9, 3])]", byKey.collect().toString());
  }

  @Test
  void aReducerThatIsNotAssociativeMeetsValuesInSparksOrder() {
    var left = sc.parallelizePairs(List.of(pair("k", 1.0), pair("k", 2.0)), 1);
    var right = sc.parallelizePairs(List.of(pair("k", 3.0)), 1);
    assertEquals(
        List.of(pair("k", 2.25)), left.union(right).reduceByKey((a, b) -> (a + b) / 2).collect());
    assertEquals(
        List.of(pair("k", 2.0)),
        left.union(right)
            .mapValues(x -> 4 - x + 0.25)
            .reduceByKey((a, b) -> (a + b) / 2)
            .collect());
  }

  @Test
  void floatingPointSumsByKeyAgreeToTheLastBit() {
    double expected = 0;
    for (int partition = 0; partition < 3; partition++) {
      double sum = 0;
      for (int row = partition * 2000; row < (partition + 1) * 2000; row++) {
        sum += 1.0 / (row + 3);
      }
      expected += sum;
    }
    var sums =
        numbers(6000, 3).mapToPair(row -> pair("k", 1.0 / (row + 3))).reduceByKey(Double::sum);
    assertEquals(List.of(pair("k", expected)), sums.collect());
  }

  @Test
  void aMergeThatThrowsOnTheDriverSaysSo() {
    var failure =
        assertThrows(
            SparkDriverExecutionException.class,
            () -> numbers(2, 2).map(x -> 0).reduce((a, b) -> a / b));
    assertEquals(ArithmeticException.class, failure.getCause().getClass());
  }

  private static List<Integer> add(List<Integer> list, Integer row) {
    list.add(row);
    return list;
  }

  private static List<Integer> addAll(List<Integer> list, List<Integer> other) {
    list.addAll(other);
    return list;
  }
}
