package dev.chert.conformance;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Shows where two runs of a program part, under the names of the two. */
record Differences(String leftName, String rightName) {
  private static final int MOST_SHOWN = 3;

  String describe(List<String> left, List<String> right) {
    return IntStream.range(0, Math.max(left.size(), right.size()))
        .filter(i -> !line(left, i).equals(line(right, i)))
        .limit(MOST_SHOWN)
        .mapToObj(
            i ->
                "\n  %s: %s\n  %s: %s"
                    .formatted(leftName, line(left, i), rightName, line(right, i)))
        .collect(Collectors.joining());
  }

  private static String line(List<String> lines, int index) {
    return index < lines.size() ? lines.get(index) : "(no line)";
  }
}
