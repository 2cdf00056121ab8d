package dev.chert.functions;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chert.facade.dialect.SparkRows;
import dev.chert.lowering.Lowerer;
import dev.chert.lowering.shape.Likeness;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The proof that a row equals its copy. Without it, repeated rows are objects, and slower. */
class ReflexivityTest {
  private final Lowerer lowerer = new Lowerer(new SparkRows());

  record Plain(Object part, double amount) {}

  record Guarded(Object part) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Guarded that
          && (part == null ? that.part == null : part.equals(that.part));
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(part);
    }
  }

  record Loose(String name, BigDecimal price, float weight) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Loose that
          && name.equalsIgnoreCase(that.name)
          && price.compareTo(that.price) == 0
          && weight == that.weight;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  record Outer(Plain inner) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Outer that && inner.amount == that.inner.amount;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  record Entity(String id) {
    @Override
    public boolean equals(Object other) {
      return this == other || (other instanceof Entity that && id != null && id.equals(that.id));
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  @Test
  void holdsForEverydayClassesWithAndWithoutNulls() {
    for (Object part :
        new Object[] {"a", 1, 2.5, LocalDate.EPOCH, BigDecimal.TEN, new UUID(1, 2)}) {
      assertTrue(isProved(new Plain(part, 1)), part::toString);
      assertTrue(isProved(new Plain(part, 1), new Plain(null, 1)), part::toString);
      assertTrue(isProved(new Guarded(part)), part::toString);
      assertTrue(isProved(new Guarded(part), new Guarded(null)), part::toString);
    }
    assertTrue(isProved(new Loose("a", BigDecimal.ONE, 1)));
    assertTrue(isProved(new Entity("a")));
  }

  @Test
  void failsWhereSomeRowIsUnequalOrThrows() {
    assertFalse(isProved(new Entity("a"), new Entity(null)));
    assertFalse(isProved(new Plain(new Entity(null), 1)));
    assertFalse(isProved(new Loose("a", BigDecimal.ONE, 1), new Loose(null, BigDecimal.ONE, 1)));
  }

  @Test
  void looksForNaNsOnlyWhereTheyMakeACopyUnequal() {
    assertEquals(0, placesOfNaNs(new Plain("a", 1)));
    assertEquals(1, placesOfNaNs(new Loose("a", BigDecimal.ONE, 1)));
    assertEquals(1, placesOfNaNs(new Plain(new Loose("a", BigDecimal.ONE, 1), 1)));
    assertEquals(1, placesOfNaNs(new Outer(new Plain("a", 1))));
    // The box could be moved into a tuple.
    assertEquals(1, placesOfNaNs(new Plain(2.5, 1)));
  }

  private int placesOfNaNs(Object row) {
    assertTrue(isProved(row));
    return likeness(row).nans().holders().size();
  }

  private boolean isProved(Object... rows) {
    return likeness(rows).isProved();
  }

  private Likeness likeness(Object... rows) {
    Shape shape =
        Stream.of(rows)
            .map(row -> lowerer.shapes().of(row, Shapes.Mode.COPIED))
            .reduce(Shape.Special.NOTHING, Shape::union);
    assertTrue(shape.isOffHeap(), shape::toString);
    return lowerer.likeness(shape);
  }
}
