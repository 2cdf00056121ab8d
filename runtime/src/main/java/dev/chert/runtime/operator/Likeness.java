package dev.chert.runtime.operator;

import dev.chert.lowering.Lowerer;
import dev.chert.lowering.shape.NaNs;
import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Column;
import java.util.function.IntFunction;

/**
 * Whether rows of one shape equal their copies. One that does not, such as a tuple with a NaN, has
 * to stay one object where it may meet itself.
 */
final class Likeness {
  private final boolean isProved;
  private final NaNs nans;

  Likeness(Lowerer lowerer, Shape shape) {
    isProved = lowerer.equalsItsCopy(shape);
    nans = new NaNs(shape);
  }

  boolean holdsFor(IntFunction<Column> columns, int from, int to) {
    return isProved && !nans.anyIn(columns, from, to);
  }
}
