package dev.chert.facade.answers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.serializer.KryoSerializer;
import org.junit.jupiter.api.Test;

/** The serializer that {@code combineByKey} is given, in a context that has Java's. */
class OwnSerializerTest extends WithContext {
  static final class Plain implements Serializable {
    private static final long serialVersionUID = 1L;

    transient int step = 5;

    public Plain() {}

    @Override
    public String toString() {
      return "step " + step;
    }
  }

  @Test
  void takesRowsThatAreNotSerializable() {
    assertEquals("[box 2, box 1]", firstOfEachKey(KryoTest.Box::new, true));
    assertEquals("[box 2, box 1]", firstOfEachKey(KryoTest.Box::new, false));
  }

  @Test
  void rebuildsRowsInItsOwnWay() {
    assertEquals("[box -2, box -1]", firstOfEachKey(KryoTest.Marked::new, true));
    assertEquals("[step 5, step 5]", firstOfEachKey(x -> new Plain(), true));
  }

  private String firstOfEachKey(Function<Integer, Object> make, boolean onMapSide) {
    SparkConf kryo = local().set("spark.kryo.registrator", KryoTest.Negating.class.getName());
    List<String> firsts =
        numbers(4, 2)
            .map(x -> x + 1)
            .keyBy(x -> x % 2)
            .mapValues(make)
            .combineByKey(
                x -> x,
                (a, x) -> a,
                (a, b) -> a,
                new HashPartitioner(1),
                onMapSide,
                new KryoSerializer(kryo))
            .map(pair -> pair._2().toString())
            .collect();
    return firsts.toString();
  }
}
