package dev.chert.functions;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.chert.facade.operation.JavaFunctions;
import dev.chert.lowering.Fold;
import dev.chert.lowering.Step;
import dev.chert.runtime.operator.Execution;
import dev.chert.runtime.operator.Operators;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.junit.jupiter.api.DynamicTest;
import scala.Tuple2;

/** A row of a table of tests. Whatever else it expects, lowered must do what called does. */
record Expect(IntFunction<Object> row, int rows, Trial.Work work, Supplier<Object> reset) {
  /** Rows of one type, made afresh for each run. */
  record Input<T>(IntFunction<T> row) {
    Expect map(Function<T, ?> function) {
      return steps(new Step(Step.Kind.MAP, "map", JavaFunctions.row(function)));
    }

    <U> Expect map(Function<T, U> first, Function<U, ?> second) {
      return steps(
          new Step(Step.Kind.MAP, "map", JavaFunctions.row(first)),
          new Step(Step.Kind.MAP, "map", JavaFunctions.row(second)));
    }

    Expect filter(Function<T, Boolean> test) {
      return steps(new Step(Step.Kind.FILTER, "filter", JavaFunctions.predicate(test)));
    }

    <U> Expect flatMap(FlatMapFunction<T, U> function) {
      return steps(new Step(Step.Kind.FLAT_MAP, "flatMap", JavaFunctions.toRows(function)));
    }

    <U> Expect mapPartitions(FlatMapFunction<Iterator<T>, U> function) {
      return of(
          row::apply,
          (scope, in) ->
              Operators.partition(scope, in, "partition", JavaFunctions.toRows(function)));
    }

    Expect reduce(Function2<T, T, T> add) {
      return fold(Fold.reducing("reduce", JavaFunctions.combiner(add)));
    }

    <S> Expect aggregate(Supplier<S> zero, Function2<S, T, S> add) {
      return fold(Fold.fromZero("aggregate", zero::get, JavaFunctions.combiner(add)));
    }

    Expect sort(Comparator<T> comparator) {
      return of(
          i -> new Tuple2<>(row.apply(i), i),
          (scope, in) -> Operators.sortByKey(scope, in, JavaFunctions.order("sort", comparator)));
    }

    private Expect steps(Step... steps) {
      return of(row::apply, (scope, in) -> Operators.steps(scope, in, List.of(steps)));
    }

    private Expect fold(Fold fold) {
      return of(
          i -> new Tuple2<>(i % 4, row.apply(i)),
          (scope, in) -> Operators.aggregate(scope, in, fold));
    }

    private static Expect of(IntFunction<Object> row, Trial.Work work) {
      return new Expect(row, 20, work, () -> 0);
    }
  }

  /** {@code reset} returns the state that a run has left, and puts it back as it was. */
  Expect leaving(Supplier<Object> reset) {
    return new Expect(row, rows, work, reset);
  }

  Expect onRows(int count) {
    return new Expect(row, count, work, reset);
  }

  DynamicTest lowers(String name) {
    return replays(0, name);
  }

  DynamicTest replays(int count, String name) {
    return test(
        name,
        trial -> {
          assertTrue(
              !trial.outcomes.isEmpty()
                  && trial.outcomes.stream().allMatch(each -> each.startsWith("lowered")),
              trial.outcomes::toString);
          assertEquals(count, trial.replayedRows, trial.outcomes::toString);
        });
  }

  /** What explain says of the last function, without the numbers of lines. */
  DynamicTest explains(String outcome) {
    return test(
        outcome,
        trial ->
            assertEquals(
                outcome,
                trial.outcomes.get(trial.outcomes.size() - 1).replaceAll("\\.java:\\d+", ".java")));
  }

  DynamicTest isRight(String name) {
    return test(name, trial -> {});
  }

  DynamicTest test(String name, Consumer<Trial> check) {
    return dynamicTest(
        name,
        () -> {
          Trial lowered = run(true);
          lowered.assertSameAs(run(false));
          check.accept(lowered);
        });
  }

  private Trial run(boolean lowers) {
    List<Object> input = new ArrayList<>(IntStream.range(0, rows).mapToObj(row).toList());
    try (Execution execution = Trial.execution(lowers, 2048)) {
      return Trial.of(execution, List.of(input), lowers, work, false, reset);
    }
  }
}
