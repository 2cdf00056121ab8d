package dev.chert.facade.answers;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import scala.Tuple2;

/** One context for all the tests of a class. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WithContext {
  JavaSparkContext sc;

  static SparkConf local() {
    return new SparkConf()
        .setMaster("local[2]")
        .setAppName("answers")
        .set("spark.ui.enabled", "false")
        .set("spark.driver.host", "127.0.0.1");
  }

  static <K, V> Tuple2<K, V> pair(K key, V value) {
    return new Tuple2<>(key, value);
  }

  static List<Integer> upTo(int end) {
    return IntStream.range(0, end).boxed().toList();
  }

  SparkConf conf() {
    return local();
  }

  JavaRDD<Integer> numbers(int end, int partitions) {
    return sc.parallelize(upTo(end), partitions);
  }

  @BeforeAll
  void start() {
    sc = new JavaSparkContext(conf());
    sc.setLogLevel("OFF");
  }

  @AfterAll
  void stop() {
    sc.stop();
  }
}
