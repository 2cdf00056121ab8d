package dev.chert.lowering.symbolic;

import dev.chert.lowering.bytecode.MethodCode;
import dev.chert.lowering.shape.JdkValue;
import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Lane;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** {@code ==} on references. Columns hold values, so it is known only where identity was kept. */
final class Identity {
  private final Machine machine;
  private final Exprs exprs;
  private final MethodCode method;
  private final List<Value> arguments;

  /** The comparisons are in {@code method}, which was called with {@code arguments}. */
  Identity(Machine machine, MethodCode method, List<Value> arguments) {
    this.arguments = arguments;
    this.machine = machine;
    this.exprs = machine.exprs;
    this.method = method;
  }

  Expr same(World world, Value a, Value b) {
    return Machine.exprOf(
        machine.cases(
            world,
            a,
            (outer, first) ->
                machine.cases(
                    outer,
                    b,
                    (inner, second) -> new Value.Primitive(sameOne(inner, first, second)))));
  }

  private Expr sameOne(World world, Value a, Value b) {
    if (a == Value.NULL || b == Value.NULL) {
      Value other = a == Value.NULL ? b : a;
      return other instanceof Value.Foreign foreign && foreign.isUnknown()
          ? exprs.equal(foreign.reference(), exprs.zero(Lane.OBJECT))
          : exprs.of(other == Value.NULL);
    }
    if (a instanceof Value.Foreign x
        && b instanceof Value.Foreign y
        && (keepsIdentity(x) || keepsIdentity(y))) {
      if (x.known() != null && y.known() != null) {
        return exprs.of(x.reference() == y.reference());
      }
      return x.ordinal() != null && y.ordinal() != null && x.enumType() == y.enumType()
          ? exprs.equal(x.ordinal(), y.ordinal())
          : exprs.equal(x.reference(), y.reference());
    }
    if (machine.intrinsics.comparesIdentityAsShortcut(method)) {
      // Two NaNs are loosely equal only as one and the same box.
      if (a instanceof Value.Boxed boxed && method.owner() != Objects.class) {
        machine.requireNotNaN(world, boxed.expr());
      } else if (a instanceof Value.Ref object && a != b && mayBeOne(world, a, b)) {
        Reflexivity.requireEqualToCopy(machine, world, method, object);
      }
      return a instanceof Value.Foreign x && b instanceof Value.Foreign y
          ? exprs.equal(x.reference(), y.reference())
          : exprs.of(a instanceof Value.Ref && a == b);
    }
    if (a instanceof Value.Ref || b instanceof Value.Ref) {
      if (a == b || !mayBeOne(world, a, b)) {
        return exprs.of(a == b);
      }
      if (method.name().equals("equals") && (a == arguments.get(0) || b == arguments.get(0))) {
        Reflexivity.requireNoNaN(machine, world, (Value.Ref) (a instanceof Value.Ref ? a : b));
        if (arguments.size() == 2
            && arguments.get(0) instanceof Value.Ref self
            && isOption(arguments.get(1), a == self ? b : a)) {
          Reflexivity.requireEqualToCopy(machine, world, method, self);
        }
        return exprs.of(false);
      }
    } else if (a instanceof Value.Closure && a == b) {
      return exprs.of(true);
    } else if (differInClass(a, b) || differInClass(b, a)) {
      return exprs.of(false);
    }
    // A replay would not help: it is given copies too.
    throw machine.refusal("compares a " + Value.classOf(a).getSimpleName() + " by identity");
  }

  static boolean isOption(Value value, Value option) {
    return value instanceof Value.Choice choice
        ? isOption(choice.yes(), option) || isOption(choice.no(), option)
        : Value.same(value, option);
  }

  private static boolean differInClass(Value a, Value b) {
    Class<?> type = Value.classOf(a);
    return hasExactClass(a)
        && (b instanceof Value.Closure
            ? !type.isHidden()
            : hasExactClass(b) && type != Value.classOf(b));
  }

  private static boolean hasExactClass(Value value) {
    return value instanceof Value.Text
        || value instanceof Value.Boxed
        || (value instanceof Value.Foreign foreign && foreign.isExact());
  }

  private boolean mayBeOne(World world, Value a, Value b) {
    return mayStandFor(world, a, b) || mayStandFor(world, b, a);
  }

  /** A model may make a new object where the library hands on one that it has. */
  private boolean mayStandFor(World world, Value value, Value other) {
    if (machine.calls.isStandIn(value)) {
      return true;
    }
    Class<?> type = Value.classOf(value);
    return machine.heap.isOfFamily(value) || mayBeTheEmptyList(value)
        ? type.isAssignableFrom(Value.classOf(other))
            || (!hasExactClass(other) && Value.classOf(other).isAssignableFrom(type))
        : isRebuilt(world, value, other);
  }

  private static boolean mayBeTheEmptyList(Value value) {
    return value instanceof Value.Ref list
        && (list.type == Collections.emptyList().getClass() || list.type == List.of().getClass());
  }

  private static boolean isRebuilt(World world, Value value, Value other) {
    boolean otherIsFresh =
        other instanceof Value.Ref ref && ref.role == Value.Ref.Role.MADE && !world.wasCopied(ref);
    return value instanceof Value.Ref ref
        && ref.role != Value.Ref.Role.MADE
        && !otherIsFresh
        && (other instanceof Value.Foreign foreign && !foreign.isExact()
            ? foreign.type().isAssignableFrom(ref.type)
            : Value.classOf(other) == ref.type);
  }

  /**
   * A String, box, date or decimal on the heap may have been made from a column, and an immutable
   * array stands for its clones.
   */
  private static boolean keepsIdentity(Value.Foreign value) {
    return value.type().isEnum()
        || (value.known() != null
            && !(value.type().isArray() && value.origin() == Value.Origin.IMMUTABLE)
            && Shape.Scalar.of(value.type()) == null
            && JdkValue.of(value.type()) == null);
  }
}
