package dev.chert.facade.dialect;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.runtime.Statics;

class SparkRowsTest {
  @Test
  void theCombinerHashIsThatOfAPairOfPartitionAndKey() {
    for (Object key : List.of("word", -1L, 7, 2.0, new Tuple2<>(1L, "a"))) {
      assertEquals(
          new Tuple2<>(3, key).hashCode(), new SparkRows().combinerHash(3, Statics.anyHash(key)));
    }
  }
}
