package dev.chert.runtime.operator;

/** Which sides of a join keep their rows without a partner. */
public enum JoinType {
  INNER,
  LEFT,
  RIGHT,
  FULL;

  boolean keepsLeft() {
    return this == LEFT || this == FULL;
  }

  boolean keepsRight() {
    return this == RIGHT || this == FULL;
  }
}
