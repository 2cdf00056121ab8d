package dev.chert.benchmarks;

import dev.chert.benchmarks.field.AccessLogReport;
import dev.chert.benchmarks.field.Bigrams;
import dev.chert.benchmarks.field.CustomerSpend;
import dev.chert.benchmarks.field.DailyActiveUsers;
import dev.chert.benchmarks.field.ErrorsPerHour;
import dev.chert.benchmarks.field.InvertedIndex;
import dev.chert.benchmarks.field.KMeans;
import dev.chert.benchmarks.field.LogisticRegression;
import dev.chert.benchmarks.field.MonthlyRevenue;
import dev.chert.benchmarks.field.MovieRatings;
import dev.chert.benchmarks.field.MutualLinks;
import dev.chert.benchmarks.field.PageRank;
import dev.chert.benchmarks.field.SalesByRegion;
import dev.chert.benchmarks.field.Sessions;
import dev.chert.benchmarks.field.StationExtremes;
import dev.chert.benchmarks.field.TopProductsPerRegion;
import dev.chert.benchmarks.field.TpchQ1;
import dev.chert.benchmarks.field.TpchQ6;
import dev.chert.benchmarks.field.TrafficRanking;
import dev.chert.benchmarks.field.WeekdayOrders;
import dev.chert.benchmarks.reference.ReferenceJobs;
import dev.chert.benchmarks.spellings.KeyedAverages;
import dev.chert.benchmarks.spellings.WordCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.api.java.JavaSparkContext;

/** Every benchmark, by name and by group. */
public final class Catalog {
  private Catalog() {}

  public static List<Benchmark> all() {
    List<Benchmark> all = new ArrayList<>();
    ReferenceJobs.all()
        .forEach(
            (name, job) ->
                all.add(
                    new Benchmark(
                        "reference",
                        name,
                        true,
                        (sc, data) -> job.apply(new ReferenceJobs(sc, data)))));
    all.addAll(
        List.of(
            whole("field", "access-log", AccessLogReport::run),
            whole("field", "errors-per-hour", ErrorsPerHour::run),
            whole("field", "traffic-ranking", TrafficRanking::run),
            whole("field", "sales-by-region", SalesByRegion::run),
            withRecords(whole("field", "monthly-revenue", MonthlyRevenue::run)),
            whole("field", "top-products", TopProductsPerRegion::run),
            whole("field", "customer-spend", CustomerSpend::run),
            whole("field", "weekday-orders", WeekdayOrders::run),
            whole("field", "sessions", Sessions::run),
            whole("field", "daily-active-users", DailyActiveUsers::run),
            whole("field", "inverted-index", InvertedIndex::run),
            whole("field", "bigrams", Bigrams::run),
            whole("field", "page-rank", PageRank::run),
            whole("field", "mutual-links", MutualLinks::run),
            whole("field", "k-means", KMeans::run),
            whole("field", "logistic-regression", LogisticRegression::run),
            whole("field", "tpch-q1", TpchQ1::run),
            whole("field", "tpch-q6", TpchQ6::run),
            whole("field", "movie-ratings", MovieRatings::run),
            whole("field", "station-extremes", StationExtremes::run),
            whole("word-count", "count-lambdas", WordCounts::lambdas),
            whole("word-count", "count-anonymous", WordCounts::anonymousClasses),
            whole("word-count", "count-references", WordCounts::methodReferences),
            whole("word-count", "count-tokenizer", WordCounts::tokenizerLoop),
            whole("word-count", "count-by-value", WordCounts::countByValue),
            whole("average", "average-tuples", KeyedAverages::tuples),
            whole("average", "average-bean", KeyedAverages::mutableBean),
            whole("average", "average-array", KeyedAverages::array),
            whole("average", "average-group", KeyedAverages::group),
            withRecords(whole("average", "average-record", KeyedAverages::records))));
    return all;
  }

  /** The benchmarks with these names or in these groups; all of them for no names. */
  static List<Benchmark> select(List<String> names) {
    if (names.isEmpty()) {
      return all();
    }
    List<Benchmark> selected = new ArrayList<>();
    for (String name : names) {
      List<Benchmark> found =
          all().stream()
              .filter(one -> one.name().equals(name) || one.group().equals(name))
              .toList();
      if (found.isEmpty()) {
        throw new IllegalArgumentException("no job or group is named " + name);
      }
      selected.addAll(found);
    }
    return selected;
  }

  /** A program that is timed from its first line to its last. */
  private static Benchmark whole(
      String group, String name, BiFunction<JavaSparkContext, String, Object> program) {
    return new Benchmark(
        group, name, true, (sc, data) -> output -> program.apply(sc, data.toString()));
  }

  private static Benchmark withRecords(Benchmark benchmark) {
    return new Benchmark(benchmark.group(), benchmark.name(), false, benchmark.setUp());
  }
}
