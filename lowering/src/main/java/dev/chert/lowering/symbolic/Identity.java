package dev.chert.lowering.symbolic;

import dev.chert.lowering.bytecode.MethodCode;
import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Lane;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import java.util.Objects;

/** {@code ==} on references. Columns hold values, so it is known only where identity was kept. */
final class Identity {
  private final Machine machine;
  private final Exprs exprs;
  private final MethodCode method;

  /** The comparison is in {@code method}. */
  Identity(Machine machine, MethodCode method) {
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
      return other instanceof Value.Foreign foreign
              && foreign.known() == null
              && foreign.ordinal() == null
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
      if (a instanceof Value.Boxed boxed
          && !boxed.expr().isInteger()
          && method.owner() != Objects.class) {
        machine.code.require(world, exprs.equal(boxed.expr(), boxed.expr()));
      }
      return a instanceof Value.Foreign x && b instanceof Value.Foreign y
          ? exprs.equal(x.reference(), y.reference())
          : exprs.of(a instanceof Value.Ref && a == b);
    }
    if (a instanceof Value.Ref || b instanceof Value.Ref) {
      boolean mayStandForTheOther = isRebuilt(world, a, b) || isRebuilt(world, b, a);
      // An equals method goes on to compare the fields.
      if (a == b || !mayStandForTheOther || method.name().equals("equals")) {
        return exprs.of(a == b);
      }
    }
    // A replay would not help: it is given copies too.
    throw machine.refusal("compares a " + Value.classOf(a).getSimpleName() + " by identity");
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

  /** A String or box on the heap may have been made from a column. */
  private static boolean keepsIdentity(Value.Foreign value) {
    return value.type().isEnum()
        || (value.known() != null && Shape.Scalar.of(value.type()) == null);
  }
}
