package dev.chert.benchmarks.harness;

import dev.chert.benchmarks.Timing;
import java.util.List;
import java.util.Map;

/**
 * One workload's outcome. It has timings only if all the answers agree.
 *
 * @param rows the lines of its input
 * @param bytes the size of its input; 0 if it starts from a cache
 * @param timings by the contender's name, Chert's first
 */
record Result(
    String job,
    List<String> groups,
    long rows,
    long bytes,
    Map<String, Timing> timings,
    List<String> problems) {}
