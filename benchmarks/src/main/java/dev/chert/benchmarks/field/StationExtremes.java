package dev.chert.benchmarks.field;

import java.io.Serializable;
import java.util.Objects;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The range of temperatures per station and year, from fixed-width records, with a key class. */
public final class StationExtremes {
  private static final int MISSING = 9999;

  private StationExtremes() {}

  static final class StationYear implements Serializable {
    private final String station;
    private final int year;

    StationYear(String station, int year) {
      this.station = station;
      this.year = year;
    }

    @Override
    public boolean equals(@Nullable Object o) {
      if (this == o) {
        return true;
      }
      if (o == null || getClass() != o.getClass()) {
        return false;
      }
      StationYear that = (StationYear) o;
      return year == that.year && Objects.equals(station, that.station);
    }

    @Override
    public int hashCode() {
      return Objects.hash(station, year);
    }

    @Override
    public String toString() {
      return station + "@" + year;
    }
  }

  public static Object run(JavaSparkContext sc, String dir) {
    return sc.textFile(dir + "/weather.txt")
        .filter(line -> temperature(line) != MISSING && line.substring(19, 20).matches("[01459]"))
        .mapToPair(
            line ->
                new Tuple2<>(
                    new StationYear(line.substring(0, 6), Integer.parseInt(line.substring(6, 10))),
                    temperature(line)))
        .combineByKey(
            t -> new int[] {t, t},
            (range, t) -> new int[] {Math.min(range[0], t), Math.max(range[1], t)},
            (a, b) -> new int[] {Math.min(a[0], b[0]), Math.max(a[1], b[1])})
        .mapToPair(row -> new Tuple2<>(row._1().toString(), (long) row._2()[1] - row._2()[0]))
        .top(3, new ByCount());
  }

  private static int temperature(String line) {
    if (line.charAt(14) == '+') {
      return Integer.parseInt(line.substring(15, 19));
    }
    return Integer.parseInt(line.substring(14, 19));
  }
}
