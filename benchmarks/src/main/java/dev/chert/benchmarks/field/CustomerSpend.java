package dev.chert.benchmarks.field;

import java.util.TreeMap;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.PairFunction;
import scala.Tuple2;

/** Joins a year's orders to customers, some of them unknown, and counts units by segment. */
public final class CustomerSpend {
  private CustomerSpend() {}

  static class ParseOrder implements PairFunction<String, Integer, Integer> {
    @Override
    public Tuple2<Integer, Integer> call(String line) {
      String[] columns = line.split(",");
      return new Tuple2<>(Integer.valueOf(columns[6]), Integer.valueOf(columns[4]));
    }
  }

  static class InYear implements Function<String, Boolean> {
    private final String prefix;

    InYear(int year) {
      this.prefix = year + "-";
    }

    @Override
    public Boolean call(String line) {
      return line.split(",")[1].startsWith(prefix);
    }
  }

  public static Object run(JavaSparkContext sc, String dir) {
    JavaPairRDD<Integer, Integer> orders =
        sc.textFile(dir + "/sales.csv").filter(new InYear(2023)).mapToPair(new ParseOrder());
    JavaPairRDD<Integer, String> segments =
        sc.textFile(dir + "/customers.csv")
            .mapToPair(
                line -> new Tuple2<>(Integer.parseInt(line.split(",")[0]), line.split(",")[2]));

    JavaPairRDD<String, Integer> units =
        orders
            .leftOuterJoin(segments)
            .values()
            .mapToPair(
                new PairFunction<Tuple2<Integer, Optional<String>>, String, Integer>() {
                  @Override
                  public Tuple2<String, Integer> call(Tuple2<Integer, Optional<String>> joined) {
                    String segment = joined._2.isPresent() ? joined._2.get() : "unknown";
                    return new Tuple2<>(segment, joined._1);
                  }
                })
            .foldByKey(0, Integer::sum);
    return new TreeMap<>(units.collectAsMap());
  }
}
