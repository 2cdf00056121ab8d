package dev.chert.benchmarks.reference;

import dev.chert.benchmarks.Benchmark;
import dev.chert.benchmarks.Job;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** One job for each kind of work, written as any Spark user would write them. */
public final class ReferenceJobs {
  private static final Pattern DOUBLED_LETTER = Pattern.compile("([a-z])\\1");

  private final JavaSparkContext sc;
  private final Path data;

  private ReferenceJobs(JavaSparkContext sc, Path data) {
    this.sc = sc;
    this.data = data;
  }

  public static List<Benchmark> all() {
    return List.of(
        job("word-rank", "prose.txt", false, ReferenceJobs::wordRank),
        job("csv-average", "clicks.csv", false, ReferenceJobs::csvAverage),
        job("sum-few-keys", "clicks.csv", true, ReferenceJobs::sumFewKeys),
        job("sum-many-keys", "clicks.csv", true, ReferenceJobs::sumManyKeys),
        job("sort-longs", "clicks.csv", true, ReferenceJobs::sortLongs),
        job("sort-strings", "records.txt", false, ReferenceJobs::sortStrings),
        job("secondary-sort", "points.txt", false, ReferenceJobs::secondarySort),
        job("take-ordered", "clicks.csv", true, ReferenceJobs::takeOrdered),
        job("join", "clicks.csv", true, ReferenceJobs::join),
        job("opaque", "prose.txt", false, ReferenceJobs::opaque));
  }

  private static Benchmark job(
      String name, String file, boolean cached, Function<ReferenceJobs, Job> setUp) {
    return new Benchmark(
        "reference",
        name,
        true,
        List.of(file),
        cached,
        (sc, data) -> setUp.apply(new ReferenceJobs(sc, data)));
  }

  private Job wordRank() {
    return output ->
        lines("prose.txt")
            .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
            .mapToPair(word -> new Tuple2<>(word, 1))
            .reduceByKey((a, b) -> a + b)
            .mapToPair(Tuple2::swap)
            .sortByKey(false)
            .keys()
            .take(10);
  }

  private Job csvAverage() {
    return output ->
        lines("clicks.csv")
            .map(line -> line.split(","))
            .filter(fields -> Integer.parseInt(fields[2]) >= 10_000)
            .mapToPair(fields -> new Tuple2<>(fields[1], Double.parseDouble(fields[3])))
            .aggregateByKey(
                new Tuple2<>(0.0, 0L),
                (total, score) -> new Tuple2<>(total._1() + score, total._2() + 1),
                (a, b) -> new Tuple2<>(a._1() + b._1(), a._2() + b._2()))
            .mapValues(total -> total._1() / total._2())
            .values()
            .top(5);
  }

  private Job sumFewKeys() {
    JavaPairRDD<Long, Long> cents = cachedCentsByUser();
    return output ->
        cents
            .mapToPair(click -> new Tuple2<>(click._1() % 1_000, click._2()))
            .reduceByKey(Long::sum)
            .values()
            .top(5);
  }

  private Job sumManyKeys() {
    JavaPairRDD<Long, Long> cents = cachedCentsByUser();
    return output -> cents.reduceByKey(Long::sum).values().top(5);
  }

  private Job sortLongs() {
    JavaPairRDD<Long, Long> cents = cachedCentsByUser();
    return output -> cents.sortByKey().mapPartitions(ReferenceJobs::sumIfSorted).reduce(Long::sum);
  }

  private Job sortStrings() {
    return output -> {
      lines("records.txt")
          .mapToPair(line -> new Tuple2<>(line.substring(0, 10), line.substring(11)))
          .sortByKey()
          .map(record -> record._1() + "\t" + record._2())
          .saveAsTextFile(output.toString());
      return output;
    };
  }

  private Job secondarySort() {
    return output -> {
      lines("points.txt")
          .mapToPair(
              line -> {
                String[] parts = line.split(" ");
                Point point = new Point(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
                return new Tuple2<>(point, line);
              })
          .sortByKey(false)
          .values()
          .saveAsTextFile(output.toString());
      return output;
    };
  }

  private Job takeOrdered() {
    JavaPairRDD<Long, Long> cents = cachedCentsByUser();
    return output -> cents.map(click -> click._1() * 31 + click._2()).takeOrdered(100).hashCode();
  }

  private Job join() {
    JavaPairRDD<Long, Long> cents = cachedCentsByUser();
    return output ->
        cents
            .join(cents.reduceByKey(Math::max))
            .filter(click -> click._2()._1() * 2 > click._2()._2())
            .count();
  }

  /** A regular expression with a back reference: no kernel does this, so it runs row by row. */
  private Job opaque() {
    return output ->
        lines("prose.txt")
            .flatMap(
                line -> {
                  List<String> found = new ArrayList<>();
                  for (Matcher match = DOUBLED_LETTER.matcher(line); match.find(); ) {
                    found.add(match.group());
                  }
                  return found.iterator();
                })
            .mapToPair(letters -> new Tuple2<>(letters, 1))
            .reduceByKey(Integer::sum)
            .values()
            .top(5);
  }

  private JavaRDD<String> lines(String file) {
    return sc.textFile(data.resolve(file).toString());
  }

  private JavaPairRDD<Long, Long> cachedCentsByUser() {
    JavaPairRDD<Long, Long> cents =
        lines("clicks.csv")
            .map(line -> line.split(","))
            .mapToPair(fields -> new Tuple2<>(Long.parseLong(fields[0]), Long.parseLong(fields[2])))
            .cache();
    cents.count();
    return cents;
  }

  private static Iterator<Long> sumIfSorted(Iterator<Tuple2<Long, Long>> rows) {
    long previous = Long.MIN_VALUE;
    long sum = 0;
    while (rows.hasNext()) {
      Tuple2<Long, Long> row = rows.next();
      if (row._1() < previous) {
        throw new IllegalStateException(row._1() + " follows " + previous);
      }
      previous = row._1();
      sum += row._1() ^ row._2();
    }
    return List.of(sum).iterator();
  }

  static final class Point implements Comparable<Point>, Serializable {
    private static final long serialVersionUID = 1L;
    private final int first;
    private final int second;

    Point(int first, int second) {
      this.first = first;
      this.second = second;
    }

    @Override
    public int compareTo(Point other) {
      return first != other.first ? first - other.first : second - other.second;
    }
  }
}
