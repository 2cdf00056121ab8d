package dev.chert.lowering.symbolic;

import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One method's locals and operand stack, in a world. A long or double is one value. */
final class Activation {
  final World world;
  final @Nullable Value[] locals;
  final List<Value> stack;

  Activation(World world, int localCount) {
    this(world, new Value[localCount], new ArrayList<>());
  }

  private Activation(World world, @Nullable Value[] locals, List<Value> stack) {
    this.world = world;
    this.locals = locals;
    this.stack = stack;
  }

  static int slotsOf(Value value) {
    return value instanceof Value.Primitive primitive && primitive.expr().type().width() == 8
        ? 2
        : 1;
  }

  Activation on(Path path) {
    return new Activation(world.on(path), locals.clone(), new ArrayList<>(stack));
  }

  void push(Value value) {
    stack.add(value);
  }

  void push(Expr expr) {
    stack.add(new Value.Primitive(expr));
  }

  Value pop() {
    return stack.remove(stack.size() - 1);
  }

  Expr popExpr() {
    return Machine.exprOf(pop());
  }

  /** The top {@code count} values, deepest first. */
  List<Value> pop(int count) {
    List<Value> top = stack.subList(stack.size() - count, stack.size());
    List<Value> values = new ArrayList<>(top);
    top.clear();
    return values;
  }

  /** The values that fill the top {@code slots} slots of the JVM's stack, deepest first. */
  List<Value> popSlots(int slots) {
    int count = 0;
    for (int left = slots; left > 0; count++) {
      left -= slotsOf(stack.get(stack.size() - 1 - count));
    }
    return pop(count);
  }

  void replace(Value old, Value replacement) {
    stack.replaceAll(value -> value == old ? replacement : value);
    Arrays.asList(locals).replaceAll(value -> value == old ? replacement : value);
  }

  /** Takes in the rows of another activation at the same instruction. */
  Activation merge(Exprs exprs, Activation other) {
    Expr isThis = world.merge(exprs, other.world);
    for (int i = 0; i < locals.length; i++) {
      Value ours = locals[i];
      Value theirs = other.locals[i];
      locals[i] = ours == null || theirs == null ? null : Value.merge(exprs, isThis, ours, theirs);
    }
    for (int i = 0; i < stack.size(); i++) {
      stack.set(i, Value.merge(exprs, isThis, stack.get(i), other.stack.get(i)));
    }
    return this;
  }
}
