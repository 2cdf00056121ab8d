package dev.chert.examples;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Prints the most frequent words of a text file. */
public final class WordRank {
  private static final int SHOWN = 20;

  private WordRank() {}

  public static void main(String[] args) {
    if (args.length != 1) {
      System.err.println("Usage: word-rank FILE");
      System.exit(1);
    }
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("word-rank"))) {
      List<Tuple2<Integer, String>> ranking =
          sc.textFile(args[0])
              .flatMap(line -> Arrays.asList(line.split("\\s+")).iterator())
              .filter(word -> !word.isEmpty())
              .mapToPair(word -> new Tuple2<>(word, 1))
              .reduceByKey(Integer::sum)
              .mapToPair(Tuple2::swap)
              .sortByKey(false)
              .take(SHOWN);
      ranking.forEach(row -> System.out.println(row._1() + "\t" + row._2()));
    }
  }
}
