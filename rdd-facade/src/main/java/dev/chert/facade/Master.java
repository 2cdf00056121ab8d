package dev.chert.facade;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code spark.master} asks for: "local", "local[4]", "local[*]" or "local[4,3]". */
record Master(int threads, int attempts) {
  private static final Pattern LOCAL =
      Pattern.compile("local(?:\\[([0-9]{1,9}|\\*)(?:\\s*,\\s*([0-9]{1,9}))?])?");

  static Master parse(String url) {
    Matcher parts = LOCAL.matcher(url);
    if (!parts.matches()) {
      throw Failures.sparkException(
          "Cannot use the master '"
              + url
              + "': Chert runs on one machine. Use local, local[N] or local[*].");
    }
    String count = parts.group(1) == null ? "1" : parts.group(1);
    int threads =
        count.equals("*") ? Runtime.getRuntime().availableProcessors() : Integer.parseInt(count);
    if (threads == 0) {
      throw Failures.sparkException("Asked to run locally with 0 threads");
    }
    return new Master(
        threads, parts.group(2) == null ? 1 : Math.max(1, Integer.parseInt(parts.group(2))));
  }
}
