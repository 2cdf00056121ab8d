package dev.chert.lowering;

import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import dev.chert.vector.sort.SortKey;
import java.util.List;

/** Decides, by reading bytecode, what can run on columns. Thread-safe. */
public final class Lowerer {
  private static final String NO_LOWERING = "no function is lowered yet";

  private final Shapes shapes = new Shapes(record -> false);

  public Lowerer(Dialect dialect) {
    dialect.teach(shapes);
  }

  public Shapes shapes() {
    return shapes;
  }

  public LoweredSteps steps(List<Step> steps, Shape input) {
    return new LoweredSteps(0, null, NO_LOWERING);
  }

  public Outcome<LoweredCode> fold(Fold fold, Shape values) {
    return new Outcome.Refused<>(NO_LOWERING);
  }

  public Outcome<LoweredOrder> order(Order order, Shape rows) {
    if (order.compare() == null && rows instanceof Shape.Scalar) {
      return new Outcome.Lowered<>(
          new LoweredOrder(
              new SortKey(order.descending()),
              List.of(0),
              null,
              List.of(LoweredOrder.Condition.NONE),
              "a radix key"));
    }
    return new Outcome.Refused<>(NO_LOWERING);
  }

  public boolean isEqualByColumns(Shape key, boolean mayReadBytecode) {
    return key instanceof Shape.Scalar;
  }

  public String sourceOf(Object function) {
    return function.getClass().getName();
  }
}
