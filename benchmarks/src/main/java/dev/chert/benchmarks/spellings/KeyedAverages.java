package dev.chert.benchmarks.spellings;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/** The average score of each class, five ways. Each answers with a digest of the averages. */
public final class KeyedAverages {
  private KeyedAverages() {}

  static class Average implements Serializable {
    private long total;
    private int count;

    Average(long total, int count) {
      this.total = total;
      this.count = count;
    }

    double value() {
      return total / (double) count;
    }
  }

  record Mean(double sum, long count) implements Serializable {
    Mean plus(Mean other) {
      return new Mean(sum + other.sum, count + other.count);
    }

    double value() {
      return sum / count;
    }
  }

  public static Object tuples(JavaSparkContext sc, String dir) {
    return digest(
        scores(sc, dir)
            .mapValues(score -> new Tuple2<>(score, 1))
            .reduceByKey((a, b) -> new Tuple2<>(a._1 + b._1, a._2 + b._2))
            .mapValues(total -> (double) total._1 / total._2));
  }

  public static Object mutableBean(JavaSparkContext sc, String dir) {
    Function<Integer, Average> create =
        new Function<Integer, Average>() {
          @Override
          public Average call(Integer score) {
            return new Average(score, 1);
          }
        };
    Function2<Average, Integer, Average> add =
        new Function2<Average, Integer, Average>() {
          @Override
          public Average call(Average average, Integer score) {
            average.total += score;
            average.count += 1;
            return average;
          }
        };
    Function2<Average, Average, Average> merge =
        new Function2<Average, Average, Average>() {
          @Override
          public Average call(Average a, Average b) {
            a.total += b.total;
            a.count += b.count;
            return a;
          }
        };
    return digest(scores(sc, dir).combineByKey(create, add, merge).mapValues(Average::value));
  }

  public static Object array(JavaSparkContext sc, String dir) {
    return digest(
        scores(sc, dir)
            .aggregateByKey(
                new long[2],
                (acc, score) -> {
                  acc[0] += score;
                  acc[1]++;
                  return acc;
                },
                (a, b) -> new long[] {a[0] + b[0], a[1] + b[1]})
            .mapValues(acc -> acc[0] * 1.0 / acc[1]));
  }

  public static Object group(JavaSparkContext sc, String dir) {
    return digest(
        scores(sc, dir)
            .groupByKey()
            .mapValues(
                scores -> {
                  double sum = 0;
                  int count = 0;
                  for (int score : scores) {
                    sum += score;
                    count++;
                  }
                  return sum / count;
                }));
  }

  public static Object records(JavaSparkContext sc, String dir) {
    return digest(
        scores(sc, dir)
            .mapValues(score -> new Mean(score, 1))
            .reduceByKey(Mean::plus)
            .mapValues(Mean::value));
  }

  private static JavaPairRDD<String, Integer> scores(JavaSparkContext sc, String dir) {
    return sc.textFile(dir + "/scores.csv")
        .mapToPair(
            line -> {
              String[] fields = line.split(",");
              return new Tuple2<>(fields[0], Integer.parseInt(fields[1]));
            });
  }

  private static List<Integer> digest(JavaPairRDD<String, Double> averages) {
    Map<String, Double> byClass = new TreeMap<>(averages.collectAsMap());
    return List.of(byClass.size(), byClass.toString().hashCode());
  }
}
