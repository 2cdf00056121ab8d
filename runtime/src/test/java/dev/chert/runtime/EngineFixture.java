package dev.chert.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chert.lowering.Fold;
import dev.chert.lowering.RowFunction;
import dev.chert.lowering.Step;
import dev.chert.runtime.function.Partitions;
import dev.chert.runtime.plan.Node;
import dev.chert.runtime.plan.Partitioner;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** An engine per test, which must end with no memory in use. */
@Timeout(30)
abstract class EngineFixture {
  /** Counts the rows that pass {@link #counted}. */
  static final AtomicInteger CALLS = new AtomicInteger();

  static final Fold SUM = Fold.reducing("sum", (a, b) -> (Integer) a + (Integer) b);

  Engine engine;

  @BeforeEach
  void startEngine() {
    CALLS.set(0);
    engine = newEngine(Map.of(), 1);
  }

  @AfterEach
  void stopEngine() {
    engine.close();
    assertEquals(0, engine.execution().budget().used());
  }

  void restart(Map<String, String> settings, int maxAttempts) {
    stopEngine();
    engine = newEngine(settings, maxAttempts);
  }

  static Engine newEngine(Map<String, String> settings, int maxAttempts) {
    return new Engine(settings, 2, maxAttempts, new PlainRows(), new PlainRows.Serializer());
  }

  static List<Integer> range(int size) {
    return IntStream.range(0, size).boxed().toList();
  }

  static Node numbers(int size, int partitions) {
    return Node.parallelize(range(size), partitions);
  }

  static Node map(Node input, RowFunction function) {
    return input.step(new Step(Step.Kind.MAP, "map", function), false);
  }

  static Node filter(Node input, RowFunction predicate) {
    return input.step(new Step(Step.Kind.FILTER, "filter", predicate), true);
  }

  static Node keyBy(Node input, RowFunction key) {
    return map(input, row -> new PlainRows.Pair(key.apply(row), row));
  }

  static Node keys(Node pairs) {
    return map(pairs, row -> ((PlainRows.Pair) row).key());
  }

  static Node values(Node pairs) {
    return map(pairs, row -> ((PlainRows.Pair) row).value());
  }

  static Node sumByKey(Node pairs, int partitions) {
    return pairs.combineByKey(SUM, SUM, new Partitioner.Hash(partitions));
  }

  static Node counted(Node input) {
    return map(
        input,
        row -> {
          CALLS.incrementAndGet();
          return row;
        });
  }

  String rows(Node node) {
    return engine.collect(node).toString();
  }

  String partitions(Node node) {
    return rows(Partitions.glom(node));
  }
}
