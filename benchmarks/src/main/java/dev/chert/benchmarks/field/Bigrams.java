package dev.chert.benchmarks.field;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/** The most frequent pairs of neighbouring words, without a broadcast set of stop words. */
public final class Bigrams {
  private Bigrams() {}

  public static Object run(JavaSparkContext sc, String dir) {
    Broadcast<Set<String>> stopWords =
        sc.broadcast(new HashSet<>(Arrays.asList("the", "of", "and", "a", "to", "in", "is", "it")));

    return sc.textFile(dir + "/documents.tsv")
        .map(line -> line.substring(line.indexOf('\t') + 1))
        .map(text -> text.toLowerCase().replaceAll("[^a-z ]", "").trim())
        .flatMap(
            text -> {
              String[] words = text.split("\\s+");
              List<String> bigrams = new ArrayList<>();
              for (int i = 0; i < words.length - 1; i++) {
                if (!stopWords.value().contains(words[i])
                    && !stopWords.value().contains(words[i + 1])) {
                  bigrams.add(words[i] + " " + words[i + 1]);
                }
              }
              return bigrams.iterator();
            })
        .mapToPair(bigram -> new Tuple2<>(bigram, 1L))
        .reduceByKey(Long::sum)
        .top(5, new ByCount());
  }
}
