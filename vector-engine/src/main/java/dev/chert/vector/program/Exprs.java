package dev.chert.vector.program;

import dev.chert.vector.column.Lane;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Makes the expressions of one program: each of them once, and with integer constants folded. */
public final class Exprs {
  private final Map<List<Object>, Expr> known = new HashMap<>();
  private final IdentityHashMap<Object, Expr> objects = new IdentityHashMap<>();

  /** How many expressions have been made, parameters and variables aside. */
  public int count() {
    return known.size();
  }

  public Expr of(int value) {
    return constant(Lane.INT, value);
  }

  public Expr of(long value) {
    return constant(Lane.LONG, value);
  }

  public Expr of(boolean value) {
    return constant(Lane.INT, value ? 1 : 0);
  }

  /** An Integer, Long, Float or Double. */
  public Expr constant(Number value) {
    return constant(laneOf(value), bitsOf(value));
  }

  /** Zero, or null. */
  public Expr zero(Lane type) {
    return constant(type, 0);
  }

  public Expr parameter(Number value) {
    return new Expr(Op.PARAMETER, laneOf(value), List.of(), bitsOf(value), null, false);
  }

  public Expr object(Object value) {
    return objects.computeIfAbsent(
        value, key -> new Expr(Op.PARAMETER, Lane.OBJECT, List.of(), 0, key, false));
  }

  /** The address of a copy of the bytes. */
  public Expr addressOf(byte[] bytes) {
    return known.computeIfAbsent(
        List.of(ByteBuffer.wrap(bytes)),
        key -> new Expr(Op.PARAMETER, Lane.LONG, List.of(), 0, bytes, false));
  }

  public Expr variable(Lane type, boolean isBoolean) {
    return new Expr(Op.VARIABLE, type, List.of(), 0, null, isBoolean);
  }

  /** The values of {@link Op#INPUT} or {@link Op#STATE} columns, from column {@code first} on. */
  public List<Expr> columns(Op source, List<Lane> lanes, int first) {
    List<Expr> values = new ArrayList<>();
    for (int i = 0; i < lanes.size(); i++) {
      for (Lane type : typesOf(lanes.get(i))) {
        values.add(intern(source, type, first + i, false));
      }
    }
    return values;
  }

  /** The types of the expressions that stand for one column. */
  public static List<Lane> typesOf(Lane lane) {
    return lane == Lane.BYTES ? List.of(Lane.LONG, Lane.INT) : List.of(lane);
  }

  public Expr startsGroup() {
    return intern(Op.STARTS_GROUP, Lane.INT, 0, true);
  }

  public Expr add(Expr a, Expr b) {
    return binary(Op.ADD, a, b);
  }

  /** Any of {@link Op#ADD} to {@link Op#XOR} that has two operands. */
  public Expr binary(Op op, Expr a, Expr b) {
    if (a.isInteger()) {
      if (a.isConstant() && b.isConstant()) {
        return constant(a.type(), fold(op, a.bits(), b.bits(), a.type() == Lane.INT));
      }
      if (b.is(0) && (op == Op.ADD || op == Op.SUBTRACT)) {
        return a;
      }
      if (a.is(0) && op == Op.ADD) {
        return b;
      }
    }
    boolean isLogic = op == Op.AND || op == Op.OR || op == Op.XOR;
    return intern(op, a.type(), 0, isLogic && a.isBoolean() && b.isBoolean(), a, b);
  }

  public Expr negate(Expr value) {
    return value.isConstant() && value.isInteger()
        ? binary(Op.SUBTRACT, zero(value.type()), value)
        : intern(Op.NEGATE, value.type(), 0, false, value);
  }

  public Expr convert(Expr value, Lane type) {
    if (value.type() == type) {
      return value;
    }
    boolean staysInteger = value.isInteger() && (type == Lane.INT || type == Lane.LONG);
    return value.isConstant() && staysInteger
        ? constant(type, type == Lane.INT ? (int) value.bits() : value.bits())
        : intern(Op.CONVERT, type, 0, false, value);
  }

  public Expr equal(Expr a, Expr b) {
    return compare(Op.EQUAL, a, b);
  }

  public Expr less(Expr a, Expr b) {
    return compare(Op.LESS, a, b);
  }

  public Expr not(Expr condition) {
    if (condition.isConstant()) {
      return of(condition.is(0));
    }
    return condition.op() == Op.NOT && condition.operand(0).isBoolean()
        ? condition.operand(0)
        : intern(Op.NOT, Lane.INT, 0, true, condition);
  }

  public Expr and(Expr a, Expr b) {
    return select(a, b, of(false));
  }

  public Expr or(Expr a, Expr b) {
    return select(a, of(true), b);
  }

  /** The condition is 0 or 1. */
  public Expr select(Expr condition, Expr yes, Expr no) {
    if (condition.isConstant() || yes == no) {
      return condition.is(0) ? no : yes;
    }
    if (condition.op() == Op.NOT && condition.operand(0).isBoolean()) {
      return select(condition.operand(0), no, yes);
    }
    boolean isBoolean = yes.isBoolean() && no.isBoolean();
    if (isBoolean && yes.isConstant() && no.isConstant()) {
      return yes.is(1) ? condition : not(condition);
    }
    if (isBoolean && no.isConstant()) {
      return no.is(0) ? logic(Op.AND, condition, yes) : logic(Op.OR, not(condition), yes);
    }
    if (isBoolean && yes.isConstant()) {
      return yes.is(0) ? logic(Op.AND, not(condition), no) : logic(Op.OR, condition, no);
    }
    return intern(Op.SELECT, yes.type(), 0, isBoolean, condition, yes, no);
  }

  private Expr logic(Op op, Expr a, Expr b) {
    // In a || (!a && c), the second test of a says nothing; likewise in a && (!a || c).
    if (b.op() == (op == Op.AND ? Op.OR : Op.AND) && b.operand(0) == not(a)) {
      return logic(op, a, b.operand(1));
    }
    // Java's long x > y arrives as neither less nor equal.
    Expr less = op == Op.AND ? not(a) : a;
    Expr equal = op == Op.AND ? not(b) : b;
    if (less.op() == Op.LESS
        && equal.op() == Op.EQUAL
        && less.operand(0).isInteger()
        && less.operands().equals(equal.operands())) {
      Expr greater = less(less.operand(1), less.operand(0));
      return op == Op.AND ? greater : not(greater);
    }
    return a == b ? a : intern(op, Lane.INT, 0, true, a, b);
  }

  private Expr compare(Op op, Expr a, Expr b) {
    if (a.isInteger() && (a == b || (a.isConstant() && b.isConstant()))) {
      return of(op == Op.EQUAL ? a.bits() == b.bits() : a.bits() < b.bits());
    }
    if (a == b && a.type() == Lane.OBJECT) {
      return of(true);
    }
    if (op == Op.EQUAL && a.isBoolean() && b.isConstant()) {
      return b.is(1) ? a : b.is(0) ? not(a) : of(false);
    }
    if (op == Op.LESS && (a.is(0) || b.is(0)) && a.isBoolean() && b.isBoolean()) {
      return a.is(0) ? b : of(false);
    }
    // Java compares longs and doubles by way of -1, 0 or 1. This finds the comparison again.
    if (b.isConstant() && choosesConstants(a, 2)) {
      return select(a.operand(0), compare(op, a.operand(1), b), compare(op, a.operand(2), b));
    }
    if (a.isConstant() && choosesConstants(b, 2)) {
      return select(b.operand(0), compare(op, a, b.operand(1)), compare(op, a, b.operand(2)));
    }
    return intern(op, Lane.INT, 0, true, a, b);
  }

  private static boolean choosesConstants(Expr value, int depth) {
    if (depth == 0 || value.op() != Op.SELECT || value.type() != Lane.INT) {
      return false;
    }
    return value.operands().stream()
        .skip(1)
        .allMatch(arm -> arm.isConstant() || arm.isBoolean() || choosesConstants(arm, depth - 1));
  }

  private static long fold(Op op, long a, long b, boolean isInt) {
    int distance = (int) b & (isInt ? 31 : 63);
    long result =
        switch (op) {
          case ADD -> a + b;
          case SUBTRACT -> a - b;
          case MULTIPLY -> a * b;
          case DIVIDE -> a / b;
          case REMAINDER -> a % b;
          case SHIFT_LEFT -> a << distance;
          case SHIFT_RIGHT -> a >> distance;
          case SHIFT_RIGHT_UNSIGNED -> (isInt ? a & 0xFFFFFFFFL : a) >>> distance;
          case AND -> a & b;
          case OR -> a | b;
          case XOR -> a ^ b;
          default -> throw new IllegalArgumentException("Not a binary operator: " + op);
        };
    return isInt ? (int) result : result;
  }

  private Expr constant(Lane type, long bits) {
    return intern(Op.CONSTANT, type, bits, type == Lane.INT && (bits & ~1) == 0);
  }

  private Expr intern(Op op, Lane type, long bits, boolean isBoolean, Expr... operands) {
    List<Expr> list = List.of(operands);
    return known.computeIfAbsent(
        List.of(op, type, bits, list), key -> new Expr(op, type, list, bits, null, isBoolean));
  }

  private static Lane laneOf(Number value) {
    if (value instanceof Double || value instanceof Float) {
      return value instanceof Double ? Lane.DOUBLE : Lane.FLOAT;
    }
    return value instanceof Long ? Lane.LONG : Lane.INT;
  }

  private static long bitsOf(Number value) {
    if (value instanceof Double real) {
      return Double.doubleToRawLongBits(real);
    }
    return value instanceof Float real ? Float.floatToRawIntBits(real) : value.longValue();
  }
}
