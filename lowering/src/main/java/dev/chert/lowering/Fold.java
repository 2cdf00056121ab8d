package dev.chert.lowering;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A left fold of values into a state.
 *
 * @param name what the user called it, for explaining
 * @param zero the state before the first value, if there is one
 * @param create without a zero, makes a state of the first value; null if that value is the state
 * @param add takes a state and a value, and returns the new state
 */
public record Fold(String name, @Nullable Zero zero, @Nullable RowFunction create, RowCombiner add)
    implements Serializable {
  /** Gives a fresh copy of the same value each time. */
  @FunctionalInterface
  public interface Zero extends Serializable {
    @Nullable Object get() throws Exception;
  }

  public static Fold reducing(String name, RowCombiner add) {
    return new Fold(name, null, null, add);
  }

  public static Fold creating(String name, RowFunction create, RowCombiner add) {
    return new Fold(name, null, create, add);
  }

  public static Fold fromZero(String name, Zero zero, RowCombiner add) {
    return new Fold(name, zero, null, add);
  }

  /** The state after the first value. */
  public @Nullable Object start(@Nullable Object value) throws Exception {
    if (zero != null) {
      return add.apply(zero.get(), value);
    }
    return create == null ? value : create.apply(value);
  }
}
