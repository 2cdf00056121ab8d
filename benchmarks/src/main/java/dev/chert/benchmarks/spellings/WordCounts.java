package dev.chert.benchmarks.spellings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFunction;
import scala.Tuple2;

/** Word count, five ways. Each answers with the number of words and a digest of their counts. */
public final class WordCounts {
  private static final Pattern SPACE = Pattern.compile(" ");

  private WordCounts() {}

  public static Object lambdas(JavaSparkContext sc, String dir) {
    return digest(
        lines(sc, dir)
            .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
            .mapToPair(word -> new Tuple2<>(word, 1))
            .reduceByKey((a, b) -> a + b)
            .collectAsMap());
  }

  public static Object anonymousClasses(JavaSparkContext sc, String dir) {
    JavaRDD<String> words =
        lines(sc, dir)
            .flatMap(
                new FlatMapFunction<String, String>() {
                  @Override
                  public Iterator<String> call(String s) {
                    return Arrays.asList(SPACE.split(s)).iterator();
                  }
                });
    JavaPairRDD<String, Integer> ones =
        words.mapToPair(
            new PairFunction<String, String, Integer>() {
              @Override
              public Tuple2<String, Integer> call(String s) {
                return new Tuple2<String, Integer>(s, 1);
              }
            });
    JavaPairRDD<String, Integer> counts =
        ones.reduceByKey(
            new Function2<Integer, Integer, Integer>() {
              @Override
              public Integer call(Integer i1, Integer i2) {
                return i1 + i2;
              }
            });
    return digest(counts.collectAsMap());
  }

  public static Object methodReferences(JavaSparkContext sc, String dir) {
    return digest(
        lines(sc, dir)
            .map(String::trim)
            .flatMap(WordCounts::words)
            .mapToPair(WordCounts::once)
            .foldByKey(0L, Long::sum)
            .collectAsMap());
  }

  public static Object tokenizerLoop(JavaSparkContext sc, String dir) {
    return digest(
        lines(sc, dir)
            .flatMapToPair(
                line -> {
                  List<Tuple2<String, Integer>> pairs = new ArrayList<>();
                  StringTokenizer tokens = new StringTokenizer(line);
                  while (tokens.hasMoreTokens()) {
                    pairs.add(new Tuple2<>(tokens.nextToken(), 1));
                  }
                  return pairs.iterator();
                })
            .reduceByKey(Integer::sum)
            .collectAsMap());
  }

  public static Object countByValue(JavaSparkContext sc, String dir) {
    return digest(
        lines(sc, dir)
            .map(line -> line.split(" "))
            .flatMap(words -> List.of(words).iterator())
            .filter(word -> !word.isEmpty())
            .countByValue());
  }

  private static Iterator<String> words(String line) {
    return Arrays.stream(line.split("\\s+")).iterator();
  }

  private static Tuple2<String, Long> once(String word) {
    return Tuple2.apply(word, 1L);
  }

  private static JavaRDD<String> lines(JavaSparkContext sc, String dir) {
    return sc.textFile(dir + "/sentences.txt");
  }

  private static List<Long> digest(Map<String, ? extends Number> counts) {
    long digest = 0;
    for (Map.Entry<String, ? extends Number> word : counts.entrySet()) {
      digest += word.getKey().hashCode() * word.getValue().longValue();
    }
    return List.of((long) counts.size(), digest);
  }
}
