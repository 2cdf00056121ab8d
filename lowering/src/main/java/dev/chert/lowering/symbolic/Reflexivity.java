package dev.chert.lowering.symbolic;

import dev.chert.lowering.bytecode.Authors;
import dev.chert.lowering.bytecode.MethodCode;
import dev.chert.lowering.bytecode.Refusal;
import dev.chert.lowering.shape.JdkValue;
import dev.chert.lowering.shape.Likeness;
import dev.chert.lowering.shape.NaNs;
import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Lane;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import dev.chert.vector.program.Frame;
import dev.chert.vector.program.Op;
import dev.chert.vector.program.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Looks after the objects that equal themselves but not their copies, such as a tuple with a NaN or
 * an entity without an id. Lowered code has only copies, so it replays a row in which it would
 * compare such an object, or put one in two places.
 */
public final class Reflexivity {
  private Reflexivity() {}

  public static Likeness prove(Supplier<Machine> machines, Shape shape) {
    Map<Shape, Boolean> toleratesNaN = new HashMap<>();
    if (!isProved(machines, shape, false, toleratesNaN)) {
      return Likeness.UNPROVED;
    }
    toleratesNaN.values().removeIf(tolerates -> !tolerates);
    return new Likeness(true, new NaNs(shape, toleratesNaN.keySet()));
  }

  /** With {@code outerMindsNaN}, the {@code equals} of an object around it may read its numbers. */
  private static boolean isProved(
      Supplier<Machine> machines,
      Shape shape,
      boolean outerMindsNaN,
      Map<Shape, Boolean> toleratesNaN) {
    boolean mindsNaN = outerMindsNaN;
    if (shape instanceof Shape.Struct struct
        && struct.layout().isValue()
        && Authors.isUsers(struct.layout().type())) {
      Machine machine = machines.get();
      if (!shape.isOffHeap() || !equalsCopy(machine, shape)) {
        return false;
      }
      mindsNaN |= machine.reliedOnNoNaN();
      toleratesNaN.merge(shape, !mindsNaN, Boolean::logicalAnd);
    }
    for (Shape part : shape.parts()) {
      if (!isProved(machines, part, mindsNaN, toleratesNaN)) {
        return false;
      }
    }
    return true;
  }

  /** For a result that may hold an object twice, or share one with another row. */
  static void guardRepeated(Machine machine, World world, Shape shape, List<Expr> columns) {
    Likeness likeness = prove(machine::another, shape);
    if (!likeness.isProved()) {
      throw machine.refusal("repeats an object that may not equal its copy");
    }
    for (NaNs.Holder holder : likeness.nans().holders()) {
      int first = 0;
      for (Lane earlier : shape.lanes().subList(0, holder.column())) {
        first += Exprs.typesOf(earlier).size();
      }
      if (holder.elements() == null) {
        machine.requireNotNaN(world, columns.get(first));
      } else {
        Expr hasNaN =
            machine.code.call(
                world,
                Code.Purity.READS,
                NaNs.class,
                "anyInList",
                columns.get(first),
                columns.get(first + 1),
                machine.exprs.object(holder.elements()));
        machine.code.require(world, machine.exprs.not(hasNaN));
      }
    }
  }

  /** Whether the call is a comparison of a string or a JDK value, and its argument may be that. */
  static boolean mayCompareWithItself(Value receiver, String method, List<Value> arguments) {
    return method.matches("(equals|compareTo)(IgnoreCase)?")
        && (receiver instanceof Value.Text || JdkValue.of(Value.classOf(receiver)) != null)
        && Identity.isOption(arguments.get(0), receiver);
  }

  static void requireNoNaN(Machine machine, World world, Value.Ref object) {
    for (Value cell : world.cells(object)) {
      if (cell instanceof Value.Primitive number) {
        machine.requireNotNaN(world, number.expr());
      }
    }
  }

  /** For an {@code equals} that starts with {@code ==}, and is lowered as if it had two objects. */
  static void requireEqualToCopy(
      Machine machine, World world, MethodCode equals, Value.Ref object) {
    // The proof that a key's equals compares its columns, the one to rule out NaN, covers this.
    if (object.kind != Value.Ref.Kind.OBJECT || machine.assumesNoNaN()) {
      return;
    }
    Value copy = copyOf(machine, world, object);
    List<Statement> body = new ArrayList<>();
    Value answer;
    try {
      answer =
          machine.suppose(world, body, side -> machine.run(side, equals, List.of(object, copy)));
    } catch (Abandon cannotBeAsked) {
      // Either equal fields lead to a replay anyway, or it writes to the object, and one that may
      // be written to is held only once.
      return;
    }
    if (!(answer instanceof Value.Primitive primitive)) {
      return;
    }
    // The shortcut decides whether an accumulator is added to.
    boolean defers =
        Code.callsIn(body).anyMatch(call -> call.target().getDeclaringClass() == Frame.class);
    Expr truth = primitive.expr();
    if (defers || truth.is(0)) {
      throw machine.refusal("compares a " + object.type.getSimpleName() + " by identity");
    } else if (truth.isConstant()) {
      return;
    }
    body.forEach(statement -> machine.code.add(world, statement));
    Expr isUnequal = machine.exprs.equal(truth, machine.exprs.of(0));
    machine.code.require(world, machine.exprs.not(isUnequal));
  }

  private static boolean equalsCopy(Machine machine, Shape struct) {
    machine.assumeNoNaN();
    World world = machine.start();
    try {
      List<Expr> columns = machine.exprs.columns(Op.INPUT, struct.lanes(), 0);
      Value.Ref object = (Value.Ref) machine.flattener.input(world, struct, columns);
      Value copy = copyOf(machine, world, object);
      Value answer =
          machine.calls.virtual(
              world, Object.class, "equals", "(Ljava/lang/Object;)Z", object, copy);
      return Machine.exprOf(answer).is(1) && !machine.code.mayReplay();
    } catch (Abandon | Refusal cannotTell) {
      return false;
    }
  }

  private static Value copyOf(Machine machine, World world, Value.Ref object) {
    return machine.heap.create(
        world, object.kind, object.type, Value.Ref.Role.MADE, world.cells(object));
  }
}
