package dev.chert.facade.answers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;

class OddRowsTest extends WithContext {
  private JavaPairRDD<String, String> withNulls() {
    return sc.parallelizePairs(
        List.of(pair("a", null), pair(null, "x"), pair("a", "y"), pair(null, null)), 2);
  }

  @Test
  void nullIsAKeyAndAValue() {
    assertEquals(
        "[(null,xnull), (a,nully)]",
        withNulls().reduceByKey((a, b) -> a + b, 1).collect().toString());
    assertEquals(Arrays.asList("x", null), withNulls().lookup(null));
    assertEquals(2L, withNulls().countByKey().get(null));
    assertEquals(8, withNulls().join(withNulls()).count());
  }

  @Test
  void nullIsARow() {
    JavaRDD<String> rows = sc.parallelize(Arrays.asList(null, "a", null), 2);
    assertNull(rows.first());
    assertEquals(Arrays.asList(null, "a"), rows.distinct(1).collect());
    assertNull(rows.filter(row -> row == null).reduce((a, b) -> a));
    assertNull(rows.filter(row -> row == null).fold(null, (a, b) -> a));
    assertNull(rows.filter(row -> row == null).treeReduce((a, b) -> a));
  }

  @Test
  void emptyRddsAndPartitionsPassThroughEveryKindOfOperator() {
    for (JavaRDD<Integer> none : List.of(sc.<Integer>emptyRDD(), numbers(0, 3))) {
      JavaPairRDD<Integer, Integer> pairs = none.keyBy(x -> x);
      assertEquals(List.of(), pairs.reduceByKey(Integer::sum).collect());
      assertEquals(List.of(), pairs.groupByKey().collect());
      assertEquals(List.of(), pairs.sortByKey().collect());
      assertEquals(List.of(), pairs.join(pairs).collect());
      assertEquals(List.of(), none.repartition(2).distinct().zipWithIndex().take(1));
      assertEquals(List.of(), none.cartesian(numbers(2, 1)).collect());
      assertEquals(List.of(), none.takeSample(true, 2, 1));
      assertEquals(List.of(0, 1), numbers(2, 1).subtract(none).collect());
      assertEquals(Map.of(), none.countByValue());
      assertEquals(0.0, none.mapToDouble(x -> x).sum());
    }
  }

  @Test
  void groupsAndOptionalsPrintAsOnSpark() {
    var pairs = numbers(3, 1).keyBy(x -> x % 2);
    assertEquals("[(0,[0, 2]), (1,[1])]", pairs.groupByKey().collect().toString());
    assertEquals(
        "[(0,(0,Optional[0])), (0,(2,Optional[0])), (1,(1,Optional.empty))]",
        pairs.leftOuterJoin(numbers(1, 1).keyBy(x -> x)).collect().toString());
  }
}
