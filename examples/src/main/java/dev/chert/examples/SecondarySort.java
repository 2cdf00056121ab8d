package dev.chert.examples;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Sorts scores by player and, within a player, from high to low, with a key of two fields. */
public final class SecondarySort {
  private static final List<String> SCORES =
      List.of("mia 70", "ali 92", "mia 95", "zoe 61", "ali 58", "mia 83", "zoe 88", "ali 77");

  record Score(String player, int points) implements Comparable<Score>, Serializable {
    @Override
    public int compareTo(Score other) {
      int byPlayer = player.compareTo(other.player);
      return byPlayer != 0 ? byPlayer : Integer.compare(other.points, points);
    }
  }

  private SecondarySort() {}

  public static void main(String[] args) {
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("secondary-sort"))) {
      sc.parallelize(SCORES, 2)
          .mapToPair(
              line -> {
                String[] fields = line.split(" ");
                return new Tuple2<>(new Score(fields[0], Integer.parseInt(fields[1])), line);
              })
          .sortByKey()
          .values()
          .collect()
          .forEach(System.out::println);
    }
  }
}
