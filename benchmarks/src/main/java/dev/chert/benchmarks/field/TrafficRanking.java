package dev.chert.benchmarks.field;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFunction;
import scala.Tuple2;
import scala.math.Ordered;

/** Ranks hosts by bytes and then requests, with a key that implements Scala's Ordered. */
public final class TrafficRanking {
  private TrafficRanking() {}

  static class Traffic implements Ordered<Traffic>, Serializable {
    private long bytes;
    private long requests;

    long getBytes() {
      return bytes;
    }

    void setBytes(long bytes) {
      this.bytes = bytes;
    }

    long getRequests() {
      return requests;
    }

    void setRequests(long requests) {
      this.requests = requests;
    }

    @Override
    public int compare(Traffic other) {
      if (bytes - other.getBytes() != 0) {
        return bytes > other.getBytes() ? 1 : -1;
      }
      return (int) (requests - other.getRequests());
    }

    @Override
    public int compareTo(Traffic other) {
      return compare(other);
    }
  }

  public static Object run(JavaSparkContext sc, String dir) {
    JavaRDD<String> lines =
        sc.textFile(dir + "/access.log")
            .filter(
                new Function<String, Boolean>() {
                  @Override
                  public Boolean call(String line) throws Exception {
                    return line.contains("HTTP/") && !line.endsWith("-");
                  }
                });

    JavaPairRDD<String, Traffic> byHost =
        lines.mapToPair(
            new PairFunction<String, String, Traffic>() {
              @Override
              public Tuple2<String, Traffic> call(String line) throws Exception {
                String[] fields = line.split(" ");
                Traffic traffic = new Traffic();
                traffic.setBytes(Long.valueOf(fields[fields.length - 1]));
                traffic.setRequests(1);
                return new Tuple2<String, Traffic>(fields[0], traffic);
              }
            });

    JavaPairRDD<String, Traffic> totals =
        byHost.reduceByKey(
            new Function2<Traffic, Traffic, Traffic>() {
              @Override
              public Traffic call(Traffic t1, Traffic t2) throws Exception {
                Traffic sum = new Traffic();
                sum.setBytes(t1.getBytes() + t2.getBytes());
                sum.setRequests(t1.getRequests() + t2.getRequests());
                return sum;
              }
            });

    JavaPairRDD<Traffic, String> ranked =
        totals
            .mapToPair(
                new PairFunction<Tuple2<String, Traffic>, Traffic, String>() {
                  @Override
                  public Tuple2<Traffic, String> call(Tuple2<String, Traffic> t) throws Exception {
                    return new Tuple2<Traffic, String>(t._2, t._1);
                  }
                })
            .sortByKey(false);

    List<String> report = new ArrayList<>();
    for (Tuple2<Traffic, String> row : ranked.take(5)) {
      report.add(row._2 + ": " + row._1.getBytes() + "/" + row._1.getRequests());
    }
    return report;
  }
}
