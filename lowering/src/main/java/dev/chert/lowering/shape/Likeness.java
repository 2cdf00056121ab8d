package dev.chert.lowering.shape;

import dev.chert.vector.column.Column;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Whether rows of one shape equal their copies. One that does not, such as a tuple with a NaN, has
 * to stay one object where it may meet itself.
 *
 * @param isProved whether each immutable object in a row equals its copy, but for the {@code nans}
 */
public record Likeness(boolean isProved, NaNs nans) {
  public static final Likeness UNPROVED =
      new Likeness(false, new NaNs(Shape.Special.NULL, Set.of()));

  /** For the rows from {@code from} up to {@code to}. */
  public boolean holdsFor(IntFunction<Column> columns, int from, int to) {
    return isProved && !nans.anyIn(columns, from, to);
  }
}
