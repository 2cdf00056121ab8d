package dev.chert.lowering;

import java.io.Serializable;

/**
 * A function applied to each row.
 *
 * @param name what the user called it, for explaining
 */
public record Step(Kind kind, String name, RowFunction function) implements Serializable {
  /** What the function's result means. */
  public enum Kind {
    /** The new row. */
    MAP,
    /** A Boolean: whether to keep the row. */
    FILTER,
    /** An Iterator of new rows. */
    FLAT_MAP
  }
}
