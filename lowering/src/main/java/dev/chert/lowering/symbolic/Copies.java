package dev.chert.lowering.symbolic;

import dev.chert.lowering.shape.Container;
import dev.chert.lowering.shape.Layout;
import dev.chert.lowering.shape.Shape;
import dev.chert.vector.program.Expr;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps track of the objects that are copied into a row, a list or a loop's variable. Java would
 * hold the object itself there. So once it is copied it may not be written to, and if it has
 * identity it may not be copied again: a write to one copy would not show in the other. For any
 * other object a second copy is noted, for {@link Reflexivity}.
 */
final class Copies {
  /**
   * That an object was copied, or unless {@code isWhole} elements of it.
   *
   * @param holder who is known to hold no object twice, and so may copy again; null if no one is
   */
  record Mark(boolean isWhole, @Nullable Object holder) {
    static final Mark WHOLE = new Mark(true, null);
    static final Mark ELEMENTS = new Mark(false, null);

    Mark and(Mark other) {
      return new Mark(isWhole || other.isWhole, agreesWith(other) ? holder : null);
    }

    boolean agreesWith(Mark other) {
      return holder != null && holder.equals(other.holder);
    }
  }

  /**
   * The list that an element was read from.
   *
   * @param reader never reads one element twice: an iterator, or a single access
   */
  record Source(Value.Ref list, Object reader) {}

  private final Machine machine;
  private final World world;
  private Map<Value.Ref, Mark> marks = new HashMap<>();
  private boolean holdsOneTwice;
  private boolean mayRepeatValue;

  /** Which box is which is not tracked. */
  private int floatBoxes;

  /** Finds what a copy of the value would take along. */
  Copies(Machine machine, World world, Value value) {
    this.machine = machine;
    this.world = world;
    visit(value);
  }

  Set<Value.Ref> objects() {
    return marks.keySet();
  }

  /**
   * Notes the copy in the world. Returns false if it is the second of an object with identity.
   *
   * @param variable the loop variable that takes it in place of what it held, if one does
   */
  boolean make(@Nullable Object variable) {
    boolean isFirst = !holdsOneTwice;
    for (Map.Entry<Value.Ref, Mark> entry : marks.entrySet()) {
      Mark mark =
          variable == null ? entry.getValue() : new Mark(entry.getValue().isWhole, variable);
      Mark earlier = world.markOf(entry.getKey());
      if (entry.getKey().role == Value.Ref.Role.INPUT && hasIdentity(machine, entry.getKey())) {
        machine.noteInputKept();
      }
      isFirst &= isAllowed(entry.getKey(), earlier, mark);
      world.mark(entry.getKey(), mark);
    }
    if (mayRepeatValue || floatBoxes > (variable == null && machine.code.isInLoop() ? 0 : 1)) {
      machine.noteRepeatedValue();
    }
    return isFirst;
  }

  private void visit(Value value) {
    machine.burn();
    if (value instanceof Value.Choice choice) {
      Expr open = world.path.decide(machine.exprs, choice.condition());
      if (open.isConstant()) {
        visit(open.is(1) ? choice.yes() : choice.no());
        return;
      }
      Map<Value.Ref, Mark> before = new HashMap<>(marks);
      visit(choice.yes());
      Map<Value.Ref, Mark> ifYes = marks;
      marks = before;
      visit(choice.no());
      ifYes.forEach((object, mark) -> marks.merge(object, mark, Mark::and));
    } else if (value instanceof Value.Boxed box) {
      floatBoxes += box.expr().isInteger() ? 0 : 1;
    } else if (value instanceof Value.Foreign shared) {
      mayRepeatValue |= mayDifferFromCopy(shared);
    } else if (value instanceof Value.Ref ref) {
      mayRepeatValue |= ref.role == Value.Ref.Role.COPY && !hasIdentity(machine, ref);
      add(ref, Mark.WHOLE);
      for (Source from = ref.source;
          from != null && hasIdentity(machine, ref);
          from = from.list.source) {
        add(from.list, new Mark(false, from.reader));
      }
      for (Value cell : world.cells(ref)) {
        visit(cell);
      }
    }
  }

  private void add(Value.Ref object, Mark mark) {
    holdsOneTwice |= !isAllowed(object, marks.get(object), mark);
    marks.merge(object, mark, Mark::and);
  }

  private boolean isAllowed(Value.Ref object, @Nullable Mark earlier, Mark mark) {
    boolean isFirst = earlier == null || earlier.agreesWith(mark);
    mayRepeatValue |= !isFirst;
    return isFirst || !hasIdentity(machine, object);
  }

  private boolean mayDifferFromCopy(Value.Foreign shared) {
    Shape shape = machine.flattener.shapeOf(world, shared);
    return shape == Shape.Scalar.DOUBLE || shape == Shape.Scalar.FLOAT || !shape.parts().isEmpty();
  }

  /** The object has a column form. */
  static boolean hasIdentity(Machine machine, Value.Ref object) {
    if (object.kind == Value.Ref.Kind.OBJECT) {
      Layout layout = machine.shapes.layoutOf(object.type);
      return !Objects.requireNonNull(layout).isValue();
    }
    Container container = machine.shapes.containerOf(object.type);
    return container == null || container.isMutable() || object.element.hasIdentity();
  }
}
