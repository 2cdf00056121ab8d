package dev.chert.benchmarks.field;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Cuts each user's events into sessions at gaps of half an hour, and sums them up. */
public final class Sessions {
  private static final long TIMEOUT_SECONDS = 30 * 60;

  private Sessions() {}

  static class Session implements Serializable {
    final long start;
    long end;
    int clicks = 1;

    Session(long start) {
      this.start = start;
      this.end = start;
    }
  }

  public static Object run(JavaSparkContext sc, String dir) {
    JavaRDD<Session> sessions =
        sc.textFile(dir + "/events.tsv")
            .mapToPair(
                line -> {
                  String[] parts = line.split("\t");
                  return new Tuple2<>(parts[0], Long.parseLong(parts[1]));
                })
            .groupByKey()
            .flatMap(user -> sessionize(user._2()).iterator());

    Map<String, Tuple2<Integer, Integer>> byLength =
        sessions
            .mapToPair(s -> new Tuple2<>(lengthClass(s.end - s.start), new Tuple2<>(1, s.clicks)))
            .reduceByKey((a, b) -> new Tuple2<>(a._1() + b._1(), a._2() + b._2()))
            .collectAsMap();
    return new TreeMap<>(byLength);
  }

  private static List<Session> sessionize(Iterable<Long> timestamps) {
    List<Long> times = new ArrayList<>();
    for (Long time : timestamps) {
      times.add(time);
    }
    Collections.sort(times);

    List<Session> sessions = new ArrayList<>();
    Session current = null;
    for (long time : times) {
      if (current == null || time - current.end > TIMEOUT_SECONDS) {
        current = new Session(time);
        sessions.add(current);
      } else {
        current.end = time;
        current.clicks++;
      }
    }
    return sessions;
  }

  private static String lengthClass(long seconds) {
    if (seconds == 0) {
      return "bounce";
    } else if (seconds < 600) {
      return "short";
    } else if (seconds < 3600) {
      return "medium";
    }
    return "long";
  }
}
