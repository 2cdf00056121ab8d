package dev.chert.vector.program;

import dev.chert.vector.column.Lane;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value computed without effects and without failing, so it may be evaluated at any time. {@link
 * Exprs} makes each expression once, so equal expressions are the same object.
 */
public final class Expr {
  private final Op op;
  private final Lane type;
  private final List<Expr> operands;
  private final long bits;
  private final @Nullable Object bound;
  private final boolean isBoolean;

  Expr(
      Op op, Lane type, List<Expr> operands, long bits, @Nullable Object bound, boolean isBoolean) {
    this.op = op;
    this.type = type;
    this.operands = operands;
    this.bits = bits;
    this.bound = bound;
    this.isBoolean = isBoolean;
  }

  public Op op() {
    return op;
  }

  /** Never {@link Lane#BYTES}: a run of bytes is two expressions, its address and its length. */
  public Lane type() {
    return type;
  }

  public List<Expr> operands() {
    return operands;
  }

  public Expr operand(int index) {
    return operands.get(index);
  }

  /** A constant's or parameter's value, in raw bits for floating point; or a column's index. */
  public long bits() {
    return bits;
  }

  /** An object parameter's value, or the {@code byte[]} whose address a long parameter is. */
  public @Nullable Object bound() {
    return bound;
  }

  /** Whether the value is known to be 0 or 1. */
  public boolean isBoolean() {
    return isBoolean;
  }

  public boolean isConstant() {
    return op == Op.CONSTANT;
  }

  public boolean is(long constant) {
    return op == Op.CONSTANT && bits == constant;
  }

  public boolean isInteger() {
    return type == Lane.INT || type == Lane.LONG;
  }

  /** A constant's or parameter's number, boxed. */
  public Number number() {
    return switch (type) {
      case INT -> Integer.valueOf((int) bits);
      case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) bits));
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
      default -> Long.valueOf(bits);
    };
  }
}
