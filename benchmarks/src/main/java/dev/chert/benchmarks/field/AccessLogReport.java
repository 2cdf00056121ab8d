package dev.chert.benchmarks.field;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Parses a web server's log into beans with a regular expression, caches them, and reports. */
public final class AccessLogReport {
  private AccessLogReport() {}

  static class LogEntry implements Serializable {
    private static final Pattern LINE =
        Pattern.compile(
            "^(\\S+) \\S+ \\S+ \\[([^\\]]+)\\] \"(\\S+) (\\S+) \\S+\" (\\d{3}) (\\S+)$");

    private final String host;
    private final String endpoint;
    private final int status;
    private final long size;

    LogEntry(String host, String endpoint, int status, long size) {
      this.host = host;
      this.endpoint = endpoint;
      this.status = status;
      this.size = size;
    }

    static @Nullable LogEntry parse(String line) {
      Matcher m = LINE.matcher(line);
      if (!m.find()) {
        return null;
      }
      long size = m.group(6).equals("-") ? 0 : Long.parseLong(m.group(6));
      return new LogEntry(m.group(1), m.group(4), Integer.parseInt(m.group(5)), size);
    }

    String getHost() {
      return host;
    }

    String getEndpoint() {
      return endpoint;
    }

    int getStatus() {
      return status;
    }

    long getSize() {
      return size;
    }
  }

  public static Object run(JavaSparkContext sc, String dir) {
    JavaRDD<LogEntry> logs =
        sc.textFile(dir + "/access.log").map(LogEntry::parse).filter(Objects::nonNull).cache();

    long averageSize = logs.map(LogEntry::getSize).reduce(Long::sum) / logs.count();
    Map<Integer, Long> statuses =
        logs.mapToPair(log -> new Tuple2<>(log.getStatus(), 1L))
            .reduceByKey(Long::sum)
            .collectAsMap();
    long busyHosts =
        logs.mapToPair(log -> new Tuple2<>(log.getHost(), 1L))
            .reduceByKey(Long::sum)
            .filter(t -> t._2() > 10)
            .count();
    List<Tuple2<String, Long>> endpoints =
        logs.mapToPair(log -> new Tuple2<>(log.getEndpoint(), 1L))
            .reduceByKey(Long::sum)
            .top(3, new ByCount());

    logs.unpersist();
    return List.of(averageSize, new TreeMap<>(statuses), busyHosts, endpoints);
  }
}
