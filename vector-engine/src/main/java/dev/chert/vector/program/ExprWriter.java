package dev.chert.vector.program;

import dev.chert.vector.column.Lane;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes the bytecode of expressions. One that is used twice is computed once, into a local. */
final class ExprWriter {
  /** The bytecode of what only the loop knows: a column's value, or whether a group starts. */
  interface Leaves {
    void push(Expr leaf);
  }

  private static final List<Lane> NUMBERS = List.of(Lane.INT, Lane.LONG, Lane.FLOAT, Lane.DOUBLE);

  private final MethodVisitor code;
  private final Map<Expr, Integer> uses;
  private final Leaves leaves;
  private final Map<Expr, Integer> locals = new HashMap<>();
  private final List<Expr> available = new ArrayList<>();
  private int nextLocal;

  ExprWriter(MethodVisitor code, Map<Expr, Integer> uses, int firstLocal, Leaves leaves) {
    this.code = code;
    this.uses = uses;
    this.nextLocal = firstLocal;
    this.leaves = leaves;
  }

  static Type typeOf(Lane lane) {
    return switch (lane) {
      case INT -> Type.INT_TYPE;
      case LONG -> Type.LONG_TYPE;
      case FLOAT -> Type.FLOAT_TYPE;
      case DOUBLE -> Type.DOUBLE_TYPE;
      default -> Type.getType(Object.class);
    };
  }

  int newLocal(Lane type) {
    int local = nextLocal;
    nextLocal += typeOf(type).getSize();
    return local;
  }

  /** Pops the stack into a variable, a parameter or a shared expression. */
  void assign(Expr expr) {
    int local = locals.computeIfAbsent(expr, key -> newLocal(key.type()));
    code.visitVarInsn(typeOf(expr.type()).getOpcode(Opcodes.ISTORE), local);
  }

  /** Writes code that may be skipped or repeated: what it computes is forgotten afterwards. */
  void inScope(Runnable body) {
    int known = available.size();
    body.run();
    List<Expr> computed = available.subList(known, available.size());
    computed.forEach(locals::remove);
    computed.clear();
  }

  void push(Expr expr) {
    if (expr.isConstant()) {
      pushConstant(expr);
      return;
    }
    if (!locals.containsKey(expr)) {
      if (!isShared(expr)) {
        compute(expr);
        return;
      }
      keep(expr);
    }
    int local = Objects.requireNonNull(locals.get(expr));
    code.visitVarInsn(typeOf(expr.type()).getOpcode(Opcodes.ILOAD), local);
  }

  void pushInt(int value) {
    if (value >= -1 && value <= 5) {
      code.visitInsn(Opcodes.ICONST_0 + value);
    } else {
      code.visitLdcInsn(value);
    }
  }

  void pushZero(Lane type) {
    code.visitInsn(
        switch (type) {
          case INT -> Opcodes.ICONST_0;
          case LONG -> Opcodes.LCONST_0;
          case FLOAT -> Opcodes.FCONST_0;
          case DOUBLE -> Opcodes.DCONST_0;
          default -> Opcodes.ACONST_NULL;
        });
  }

  /** Jumps if the condition is {@code expected}. */
  void jump(Expr condition, boolean expected, Label target) {
    keepSharedParts(condition);
    if (locals.containsKey(condition)) {
      jumpOnValue(condition, expected, target);
    } else {
      test(condition, expected, target);
    }
  }

  private void test(Expr condition, boolean expected, Label target) {
    Op op = condition.op();
    if (op == Op.NOT) {
      jump(condition.operand(0), !expected, target);
    } else if (op == Op.EQUAL || op == Op.LESS) {
      compare(condition, expected, target);
    } else if ((op == Op.AND || op == Op.OR) && condition.isBoolean()) {
      boolean decisive = op == Op.OR;
      Label decided = new Label();
      jump(condition.operand(0), decisive, decisive == expected ? target : decided);
      jump(condition.operand(1), expected, target);
      code.visitLabel(decided);
    } else {
      jumpOnValue(condition, expected, target);
    }
  }

  private void jumpOnValue(Expr condition, boolean expected, Label target) {
    push(condition);
    code.visitJumpInsn(expected ? Opcodes.IFNE : Opcodes.IFEQ, target);
  }

  private void compare(Expr comparison, boolean expected, Label target) {
    comparison.operands().forEach(this::push);
    int test =
        comparison.op() == Op.EQUAL
            ? (expected ? Opcodes.IFEQ : Opcodes.IFNE)
            : (expected ? Opcodes.IFLT : Opcodes.IFGE);
    switch (comparison.operand(0).type()) {
      case INT -> test += Opcodes.IF_ICMPEQ - Opcodes.IFEQ;
      case LONG -> code.visitInsn(Opcodes.LCMP);
      // With NaN these give 1, which is neither equal nor less.
      case FLOAT -> code.visitInsn(Opcodes.FCMPG);
      case DOUBLE -> code.visitInsn(Opcodes.DCMPG);
      default -> test += Opcodes.IF_ACMPEQ - Opcodes.IFEQ;
    }
    code.visitJumpInsn(test, target);
  }

  /** A comparison of values at hand costs less to repeat than to turn into 0 or 1 and back. */
  private boolean isShared(Expr expr) {
    boolean isComparison = expr.op() == Op.EQUAL || expr.op() == Op.LESS || expr.op() == Op.NOT;
    return !isComparison && uses.getOrDefault(expr, 0) > 1;
  }

  /** Before a branch, so that the code after it finds them whichever way it came. */
  private void keepSharedParts(Expr expr) {
    if (expr.isConstant() || locals.containsKey(expr)) {
      return;
    }
    if (isShared(expr) || (expr.op() == Op.SELECT || !expr.isBoolean())) {
      keep(expr);
    } else {
      expr.operands().forEach(this::keepSharedParts);
    }
  }

  private void keep(Expr expr) {
    compute(expr);
    assign(expr);
    available.add(expr);
  }

  private void compute(Expr expr) {
    switch (expr.op()) {
      case INPUT, STATE, STARTS_GROUP -> leaves.push(expr);
      case CONSTANT, PARAMETER, VARIABLE ->
          throw new IllegalStateException("A " + expr.op() + " is read before it is set");
      case EQUAL, LESS, NOT ->
          choose(no -> test(expr, false, no), () -> pushInt(1), () -> pushInt(0), expr);
      case SELECT ->
          choose(
              no -> jump(expr.operand(0), false, no),
              () -> push(expr.operand(1)),
              () -> push(expr.operand(2)),
              expr);
      case CONVERT -> {
        push(expr.operand(0));
        int from = NUMBERS.indexOf(expr.operand(0).type());
        int to = NUMBERS.indexOf(expr.type());
        // The JVM numbers its twelve conversions in this order, skipping identities.
        code.visitInsn(Opcodes.I2L + 3 * from + (to > from ? to - 1 : to));
      }
      default -> {
        expr.operands().forEach(this::push);
        code.visitInsn(typeOf(expr.type()).getOpcode(intOpcode(expr.op())));
      }
    }
  }

  private void choose(Consumer<Label> jumpIfNot, Runnable yes, Runnable no, Expr expr) {
    expr.operands().forEach(this::keepSharedParts);
    Label otherwise = new Label();
    Label end = new Label();
    jumpIfNot.accept(otherwise);
    yes.run();
    code.visitJumpInsn(Opcodes.GOTO, end);
    code.visitLabel(otherwise);
    no.run();
    code.visitLabel(end);
  }

  private void pushConstant(Expr constant) {
    if (constant.is(0)) {
      pushZero(constant.type());
    } else if (constant.type() == Lane.INT) {
      pushInt((int) constant.bits());
    } else {
      code.visitLdcInsn(constant.number());
    }
  }

  private static int intOpcode(Op op) {
    return switch (op) {
      case ADD -> Opcodes.IADD;
      case SUBTRACT -> Opcodes.ISUB;
      case MULTIPLY -> Opcodes.IMUL;
      case DIVIDE -> Opcodes.IDIV;
      case REMAINDER -> Opcodes.IREM;
      case NEGATE -> Opcodes.INEG;
      case SHIFT_LEFT -> Opcodes.ISHL;
      case SHIFT_RIGHT -> Opcodes.ISHR;
      case SHIFT_RIGHT_UNSIGNED -> Opcodes.IUSHR;
      case AND -> Opcodes.IAND;
      case OR -> Opcodes.IOR;
      case XOR -> Opcodes.IXOR;
      default -> throw new IllegalArgumentException("Not arithmetic: " + op);
    };
  }
}
