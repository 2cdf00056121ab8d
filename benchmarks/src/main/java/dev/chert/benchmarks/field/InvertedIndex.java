package dev.chert.benchmarks.field;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.PairFlatMapFunction;
import scala.Tuple2;

/** Lists the documents that hold each word, and reports on the posting lists. */
public final class InvertedIndex {
  private InvertedIndex() {}

  public static Object run(JavaSparkContext sc, String dir) {
    JavaPairRDD<String, String> postings =
        sc.textFile(dir + "/documents.tsv")
            .flatMapToPair(
                new PairFlatMapFunction<String, String, String>() {
                  @Override
                  public Iterator<Tuple2<String, String>> call(String line) {
                    String[] document = line.split("\t", 2);
                    List<Tuple2<String, String>> pairs = new ArrayList<>();
                    for (String word : document[1].toLowerCase().split("\\W+")) {
                      if (word.length() > 2) {
                        pairs.add(new Tuple2<>(word, document[0]));
                      }
                    }
                    return pairs.iterator();
                  }
                });

    JavaPairRDD<String, String> index =
        postings
            .groupByKey()
            .mapValues(
                new Function<Iterable<String>, String>() {
                  @Override
                  public String call(Iterable<String> documents) {
                    Set<String> unique = new TreeSet<>();
                    for (String document : documents) {
                      unique.add(document);
                    }
                    return String.join(",", unique);
                  }
                });

    return index
        .mapToPair(entry -> new Tuple2<>(entry._1, (long) entry._2.length()))
        .top(5, new ByCount());
  }
}
