package dev.chert.benchmarks.field;

import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/** Orders by weekday and segment: a date parser per partition and a broadcast lookup table. */
public final class WeekdayOrders {
  private WeekdayOrders() {}

  public static Object run(JavaSparkContext sc, String dir) {
    Map<String, String> segmentById =
        sc.textFile(dir + "/customers.csv")
            .map(line -> line.split(","))
            .mapToPair(c -> new Tuple2<>(c[0], c[2]))
            .collectAsMap();
    Broadcast<HashMap<String, String>> segments = sc.broadcast(new HashMap<>(segmentById));

    Map<String, Long> counts =
        sc.textFile(dir + "/sales.csv")
            .filter(line -> Character.isDigit(line.charAt(0)))
            .mapPartitionsToPair(
                lines -> {
                  SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd");
                  Calendar calendar = Calendar.getInstance();
                  List<Tuple2<String, Integer>> out = new ArrayList<>();
                  while (lines.hasNext()) {
                    String[] fields = lines.next().split(",");
                    calendar.setTime(format.parse(fields[1]));
                    out.add(new Tuple2<>(fields[6], calendar.get(Calendar.DAY_OF_WEEK)));
                  }
                  return out.iterator();
                })
            .filter(order -> order._2 == Calendar.SATURDAY || order._2 == Calendar.SUNDAY)
            .mapToPair(
                order ->
                    new Tuple2<>(
                        segments.value().getOrDefault(order._1, "guest") + "_" + order._2, 1))
            .countByKey();
    return new TreeMap<>(counts);
  }
}
