package dev.chert.functions;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chert.facade.serial.JavaRowSerializer;
import dev.chert.lowering.shape.Codec;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import dev.chert.runtime.operator.Execution;
import dev.chert.runtime.operator.Observer;
import dev.chert.runtime.operator.TaskScope;
import dev.chert.vector.column.Table;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Objects come back from columns as they were, also once so many have that it goes another way. */
class RebuildingTest {
  private static final int ROWS = 3000;
  private static final int ROUNDS = 80;

  record Everything(
      boolean truth,
      byte small,
      short medium,
      char letter,
      int number,
      long large,
      float single,
      double real,
      Integer boxed,
      String text,
      Derived inner) {}

  static class Base {
    private final long id;

    Base(long id) {
      this.id = id;
    }
  }

  static final class Derived extends Base {
    private final String name;
    private final byte small;

    Derived(int i) {
      super(-i);
      name = "n" + i % 7;
      small = (byte) i;
    }

    @Override
    public String toString() {
      return super.id + name + small;
    }
  }

  @Test
  void recordsAndPlainClasses() {
    assertRebuilt(
        i ->
            new Everything(
                i % 2 == 0,
                (byte) -i,
                (short) (-31 * i),
                (char) -i,
                -i,
                Long.MIN_VALUE + i,
                i / 3f,
                -0.0 * i,
                i,
                "é".repeat(i % 9),
                new Derived(i)));
  }

  @Test
  void shortStringsThatDifferInOneByte() {
    assertRebuilt(i -> "0".repeat(i % 11) + (char) (i / 11 % 128) + "0".repeat(i % 3));
  }

  private static void assertRebuilt(IntFunction<Object> row) {
    List<Object> rows = IntStream.range(0, ROWS).mapToObj(row).toList();
    try (Execution execution = Trial.execution(true, ROWS);
        TaskScope scope =
            new TaskScope(execution, new JavaRowSerializer(), Observer.NONE, () -> {})) {
      Shape shape = scope.shapes().of(rows.get(0), Shapes.Mode.COPIED);
      assertTrue(shape.isOffHeap(), shape::toString);
      Codec codec = scope.codec(shape);
      Table table = new Table(scope.region(), shape.lanes(), ROWS);
      rows.forEach(each -> assertTrue(codec.append(each, table)));
      String expected = rows.subList(1, ROWS).toString();
      for (int round = 0; round < ROUNDS; round++) {
        Object[] copies = new Object[ROWS - 1];
        codec.readAll(table.batch(), 1, copies);
        assertEquals(expected, Arrays.toString(copies));
      }
    }
  }
}
