package dev.chert.facade.programs;

import java.util.Arrays;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Uses no library but Spark, and never stops its context. */
public final class WordCount {
  private WordCount() {}

  public static void main(String[] args) {
    JavaSparkContext sc = new JavaSparkContext("local[2]", "words");
    sc.setLogLevel("ERROR");
    var counts =
        sc.textFile(args[0])
            .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
            .mapToPair(word -> new Tuple2<>(word, 1))
            .reduceByKey(Integer::sum)
            .sortByKey();
    counts.saveAsTextFile(args[0] + ".counts");
    System.out.print(counts.collect());
  }
}
