package dev.chert.benchmarks.harness;

import dev.chert.benchmarks.Job;
import dev.chert.benchmarks.Repeats;
import dev.chert.benchmarks.Scratch;
import dev.chert.benchmarks.Timer;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * Times the SQL of a reference job, from a file or a table as the job starts from a file or a
 * cache. Usage: {@code DuckDbTimer DATA_DIR RUNS[,SECONDS] JOB THREADS MEMORY_BYTES}.
 */
public final class DuckDbTimer {
  /** The answer turns the first column of the result into what the job returns. */
  record Query(String sql, Function<List<Number>, Object> answer) {}

  private static final String PROSE = csv("prose.txt", "\t", "line: 'VARCHAR'");
  private static final String CLICKS =
      csv("clicks.csv", ",", "usr: 'BIGINT', ad: 'VARCHAR', cents: 'BIGINT', score: 'DOUBLE'");
  private static final String RECORDS = csv("records.txt", "\t", "k: 'VARCHAR', v: 'VARCHAR'");
  private static final String POINTS = csv("points.txt", " ", "x: 'INTEGER', y: 'INTEGER'");

  static final Map<String, Query> QUERIES =
      Map.of(
          "word-rank",
          rows(
              "SELECT count(*) AS n FROM (SELECT unnest(string_split(line, ' ')) AS word FROM "
                  + PROSE
                  + ") GROUP BY word ORDER BY n DESC LIMIT 10"),
          "csv-average",
          new Query(
              "SELECT avg(score) AS mean FROM "
                  + CLICKS
                  + " WHERE cents >= 10000 GROUP BY ad ORDER BY mean DESC LIMIT 5",
              means -> means.stream().map(DuckDbTimer::steady).toList()),
          "sum-few-keys",
          rows(
              "SELECT sum(cents) AS total FROM cached GROUP BY usr % 1000 ORDER BY total DESC LIMIT 5"),
          "sum-many-keys",
          rows("SELECT sum(cents) AS total FROM cached GROUP BY usr ORDER BY total DESC LIMIT 5"),
          // Nothing needs this order, but EXPLAIN shows that this version of DuckDB does the sort.
          "sort-longs",
          value("SELECT sum(xor(usr, cents)) FROM (SELECT * FROM cached ORDER BY usr)"),
          "sort-strings",
          rows(
              "COPY (FROM "
                  + RECORDS
                  + " ORDER BY k) TO $out (FORMAT csv, HEADER false, DELIMITER '\t')"),
          "secondary-sort",
          rows(
              "COPY (FROM "
                  + POINTS
                  + " ORDER BY x DESC, y DESC) TO $out (FORMAT csv, HEADER false, DELIMITER ' ')"),
          "take-ordered",
          new Query(
              "SELECT usr * 31 + cents AS n FROM cached ORDER BY n LIMIT 100", List::hashCode),
          "join",
          value(
              "SELECT count(*) FROM cached JOIN (SELECT usr, max(cents) AS most FROM cached GROUP BY usr) USING (usr) WHERE cents * 2 > most"));

  private DuckDbTimer() {}

  public static void main(String[] args) throws IOException, SQLException {
    Query query = Objects.requireNonNull(QUERIES.get(args[2]));
    try (Scratch spill = Scratch.create();
        Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = connection.createStatement()) {
      sql.execute("SET threads = " + Integer.parseInt(args[3]));
      sql.execute("SET memory_limit = " + literal(args[4] + " bytes"));
      sql.execute("SET temp_directory = " + literal(spill.output().toString()));
      sql.execute("SET VARIABLE data = " + literal(args[0] + "/"));
      // Or later runs could remember a file that the other engines read anew.
      sql.execute("SET enable_external_file_cache = false");
      if (query.sql().contains("FROM cached")) {
        sql.execute("CREATE TABLE cached AS SELECT usr, cents FROM " + CLICKS);
      }
      Job job = output -> run(sql, query, output);
      Timer.print(args[2], Repeats.parse(args[1]).time(() -> Timer.run(job)));
    }
  }

  private static Object run(Statement sql, Query query, Path output) {
    try {
      if (query.sql().contains("$out")) {
        sql.execute(query.sql().replace("$out", literal(output.toString())));
        return output;
      }
      List<Number> column = new ArrayList<>();
      try (ResultSet result = sql.executeQuery(query.sql())) {
        while (result.next()) {
          column.add((Number) result.getObject(1));
        }
      }
      return query.answer().apply(column);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** DuckDB adds doubles in an order that varies, which shows in the last digits. */
  private static double steady(Number value) {
    return new BigDecimal(value.doubleValue()).round(new MathContext(10)).doubleValue();
  }

  private static Query rows(String sql) {
    return new Query(sql, column -> column);
  }

  /** DuckDB sums in 128 bits, and the job wraps around at 64. */
  private static Query value(String sql) {
    return new Query(sql, column -> column.get(0).longValue());
  }

  private static String csv(String file, String delimiter, String columns) {
    return "read_csv(getvariable('data') || '"
        + file
        + "', delim = '"
        + delimiter
        + "', columns = {"
        + columns
        + "}, header = false, auto_detect = false, quote = '', escape = '')";
  }

  private static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
