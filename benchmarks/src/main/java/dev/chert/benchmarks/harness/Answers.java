package dev.chert.benchmarks.harness;

import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Decides whether two contenders gave the same answer. */
final class Answers {
  private static final Pattern FRACTION = Pattern.compile("\\d+\\.\\d+(E-?\\d+)?");
  private static final double ROUNDING = 1e-9;

  private Answers() {}

  /** Exactly, unless the two add up fractions in different orders. */
  static boolean agree(Contender one, String answer, Contender other, String otherAnswer) {
    boolean sameOrder =
        one.threads() == other.threads()
            && one.engine() != Contender.Engine.DUCKDB
            && other.engine() != Contender.Engine.DUCKDB;
    if (sameOrder) {
      return answer.equals(otherAnswer);
    }
    List<Double> these = fractions(answer);
    List<Double> those = fractions(otherAnswer);
    return Arrays.equals(FRACTION.split(answer, -1), FRACTION.split(otherAnswer, -1))
        && IntStream.range(0, these.size())
            .allMatch(i -> Math.abs(these.get(i) - those.get(i)) <= ROUNDING * these.get(i));
  }

  private static List<Double> fractions(String answer) {
    return FRACTION.matcher(answer).results().map(MatchResult::group).map(Double::valueOf).toList();
  }
}
