package dev.chert.runtime.operator;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The settings that operators read.
 *
 * @param minRows a task that has met fewer rows calls its functions: lowering would cost more
 * @param replayEvery for tests: every n-th row is replayed, unless this is 0
 * @param constantHash for tests: all keys collide
 * @param alwaysSpills for tests: all that can go to disk does
 * @param alwaysSplits for tests: all that can go to a spare core does, as if there were one
 * @param keepsObjects for tests: every stage runs as if it compared objects by identity
 * @param failAt for tests: the n-th allocation or spill fails, unless this is 0
 */
record Tuning(
    long budgetBytes,
    int threads,
    boolean encryptsSpills,
    boolean lowers,
    long minRows,
    int batchRows,
    int replayEvery,
    boolean constantHash,
    boolean alwaysSpills,
    boolean alwaysSplits,
    boolean keepsObjects,
    int failAt) {

  /** A table of this size has few enough rows to number, however narrow they are. */
  private static final long MOST_OPERATOR_BYTES = 3L << 29;

  /** About what the JVM takes besides its heap: classes, compiled code, stacks. */
  private static final long JVM_BYTES = 128L << 20;

  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();

  private static final long LEAST_BUDGET = 32L << 20;

  private static final Pattern SIZE = Pattern.compile("(\\d{1,18})\\s*(?:([kmgt])b?|b?)");

  static Tuning of(Map<String, String> settings, int threads) {
    long budget = size(settings, "spark.memory.offHeap.size");
    return new Tuning(
        budget > 0 ? budget : defaultBudget(),
        threads,
        flag(settings, "spark.io.encryption.enabled", false),
        flag(settings, "spark.chert.lowering", true),
        number(settings, "spark.chert.lowering.minRows", 10_000, 0),
        number(settings, "spark.chert.test.batchRows", 4096, 1),
        number(settings, "spark.chert.test.replayEvery", 0, 0),
        flag(settings, "spark.chert.test.constantHash", false),
        flag(settings, "spark.chert.test.spill", false),
        flag(settings, "spark.chert.test.split", false),
        flag(settings, "spark.chert.test.objects", false),
        number(settings, "spark.chert.test.failAt", 0, 0));
  }

  Tuning withoutLowering() {
    return new Tuning(
        budgetBytes,
        threads,
        encryptsSpills,
        /* lowers= */ false,
        minRows,
        batchRows,
        replayEvery,
        constantHash,
        alwaysSpills,
        alwaysSplits,
        keepsObjects,
        failAt);
  }

  /**
   * What an operator may hold before it spills. Growing and finishing can take three times that.
   */
  long operatorBytes() {
    return Math.min(MOST_OPERATOR_BYTES, budgetBytes / threads / 4);
  }

  /** More while few tasks run; only half their part, since others may start at any moment. */
  long operatorBytes(int runningTasks) {
    return Math.max(operatorBytes(), Math.min(MOST_OPERATOR_BYTES, budgetBytes / runningTasks / 8));
  }

  /** What an operator may hold on the heap, however full that is. */
  long operatorHeapBytes() {
    return HEAP_BYTES / threads / 5;
  }

  /** Most of what the machine or container has besides the heap. */
  private static long defaultBudget() {
    long total =
        ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
    return Math.max(LEAST_BUDGET, (total - HEAP_BYTES - JVM_BYTES) / 5 * 3);
  }

  private static long size(Map<String, String> settings, String key) {
    String text = settings.getOrDefault(key, "0");
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw invalid(key, text, "a size such as 512m or 4g");
    }
    int shift = size.group(2) == null ? 0 : 10 * ("kmgt".indexOf(size.group(2)) + 1);
    return Math.min(Long.parseLong(size.group(1)), Long.MAX_VALUE >> shift) << shift;
  }

  private static boolean flag(Map<String, String> settings, String key, boolean otherwise) {
    String text = settings.getOrDefault(key, String.valueOf(otherwise)).strip();
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw invalid(key, text, "true or false");
    }
    return Boolean.parseBoolean(text);
  }

  private static int number(Map<String, String> settings, String key, int otherwise, int least) {
    String text = settings.getOrDefault(key, String.valueOf(otherwise)).strip();
    if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least) {
      throw invalid(key, text, "a whole number of at least " + least);
    }
    return Integer.parseInt(text);
  }

  private static IllegalArgumentException invalid(String key, String text, String expected) {
    return new IllegalArgumentException(key + " must be " + expected + ", but is '" + text + "'");
  }
}
