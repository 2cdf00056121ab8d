package dev.chert.lowering.symbolic;

import dev.chert.lowering.shape.Container;
import dev.chert.lowering.shape.JdkValue;
import dev.chert.lowering.shape.Layout;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import dev.chert.vector.column.Lane;
import dev.chert.vector.function.ObjectFunctions;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Symbolic values to and from the expressions that stand for their columns. */
public final class Flattener {
  private static final int DEEPEST = 8;

  private final Machine machine;
  private final JdkValueColumns jdkValues;

  Flattener(Machine machine) {
    this.machine = machine;
    this.jdkValues = new JdkValueColumns(machine);
  }

  public Value input(World world, Shape shape, List<Expr> columns) {
    return build(world, shape, columns.iterator(), Value.Ref.Role.INPUT, null);
  }

  public Value state(World world, Shape shape, List<Expr> columns) {
    return build(world, shape, columns.iterator(), Value.Ref.Role.STATE, null);
  }

  /** What was flattened earlier. It cannot be written to. */
  Value copy(World world, Shape shape, List<Expr> columns, Copies.@Nullable Source source) {
    return build(world, shape, columns.iterator(), Value.Ref.Role.COPY, source);
  }

  private Value build(
      World world,
      Shape shape,
      Iterator<Expr> next,
      Value.Ref.Role role,
      Copies.@Nullable Source source) {
    Exprs exprs = machine.exprs;
    if (shape == Shape.Scalar.TEXT) {
      return new Value.Text(List.of(next.next(), next.next()));
    } else if (shape instanceof Shape.Scalar kind) {
      return new Value.Boxed(kind, next.next());
    } else if (shape instanceof JdkValue kind) {
      return jdkValues.build(world, kind, next);
    } else if (shape instanceof Shape.Enumerated enumerated) {
      Expr ordinal = next.next();
      Expr all = exprs.object(enumerated.type().getEnumConstants());
      Expr constant =
          machine.code.call(
              world, Code.Purity.PURE, ObjectFunctions.class, "objectAt", all, ordinal);
      boolean isExact = Modifier.isFinal(enumerated.type().getModifiers());
      return new Value.Foreign(
          constant, enumerated.type(), isExact, Value.Origin.IMMUTABLE, ordinal);
    } else if (shape instanceof Shape.Struct struct) {
      Layout layout = struct.layout();
      Value[] cells = new Value[layout.size()];
      for (int i = 0; i < cells.length; i++) {
        cells[i] =
            asCell(build(world, shape.parts().get(i), next, role, source), layout.cellType(i));
      }
      Value.Ref.Kind kind = layout.type().isArray() ? Value.Ref.Kind.FIXED : Value.Ref.Kind.OBJECT;
      Value.Ref object = machine.heap.create(world, kind, layout.type(), role, cells);
      object.source = source;
      return object;
    } else if (shape instanceof Shape.Sequence sequence) {
      Value.Ref list = machine.sequences.ofPacked(world, sequence, next.next(), next.next(), role);
      list.source = source;
      return list;
    } else if (shape instanceof Shape.OrNull orNull) {
      Expr isPresent = exprs.not(exprs.equal(next.next(), exprs.of(0)));
      List<Expr> own = new ArrayList<>();
      orNull
          .value()
          .lanes()
          .forEach(lane -> Exprs.typesOf(lane).forEach(type -> own.add(next.next())));
      return machine.fork(
          world,
          isPresent,
          side -> build(side, orNull.value(), own.iterator(), role, source),
          side -> machine.constants.of(orNull.nullObject(), true));
    } else if (shape instanceof Shape.Singleton singleton) {
      return machine.constants.of(singleton.instance(), true);
    } else if (shape == Shape.Special.NULL) {
      return Value.NULL;
    }
    // No row has a value of shape NOTHING, so what follows is never reached.
    throw shape == Shape.Special.NOTHING ? Abandon.throwing() : Abandon.because("is given objects");
  }

  /** Shapes make no difference between a box and a primitive; a field's type does. */
  static Value asCell(Value value, Class<?> cellType) {
    return cellType.isPrimitive() ? new Value.Primitive(((Value.Boxed) value).expr()) : value;
  }

  static Value fromCell(Value cell, Class<?> cellType) {
    return cellType.isPrimitive()
        ? new Value.Boxed(Objects.requireNonNull(Shape.Scalar.of(cellType)), Machine.exprOf(cell))
        : cell;
  }

  Shape shapeOf(World world, Value value) {
    return shapeOf(world, value, 0);
  }

  /** Gives a value away to a row or a list. It has no shape if {@link Copies} forbids that. */
  public Shape leave(World world, Value value) {
    Shape shape = shapeOf(world, value);
    return shape.isOffHeap() && new Copies(machine, world, value).make(null)
        ? shape
        : Shape.Special.OPAQUE;
  }

  private Shape shapeOf(World world, Value value, int depth) {
    machine.burn();
    if (value instanceof Value.Choice choice) {
      Expr open = world.path.decide(machine.exprs, choice.condition());
      return Shape.union(
          open.is(0) ? Shape.Special.NOTHING : shapeOf(world, choice.yes(), depth),
          open.is(1) ? Shape.Special.NOTHING : shapeOf(world, choice.no(), depth));
    } else if (value instanceof Value.Foreign foreign) {
      return shapeOfForeign(foreign);
    } else if (value instanceof Value.Ref ref) {
      return depth == DEEPEST
          ? Shape.Special.OPAQUE
          : shapeOfRef(world, ref, part -> shapeOf(world, part, depth + 1));
    }
    return value == Value.NULL
        ? Shape.Special.NULL
        : Objects.requireNonNullElse(Shape.Scalar.of(Value.classOf(value)), Shape.Special.OPAQUE);
  }

  private Shape shapeOfForeign(Value.Foreign foreign) {
    JdkValue kind = jdkValues.shapeOf(foreign);
    if (kind != null) {
      return kind;
    }
    if (foreign.known() != null) {
      Shape shape = machine.shapes.of(foreign.known(), Shapes.Mode.SHARED);
      // Every row would get its own copy.
      boolean isLongList =
          shape instanceof Shape.Sequence list
              && list.container().elementsOf(foreign.known()).length > Shapes.LONGEST_FIXED_ARRAY;
      return shape.isOffHeap() && !isLongList ? shape : Shape.Special.OPAQUE;
    }
    return foreign.type().isEnum()
        ? new Shape.Enumerated(foreign.type())
        : Objects.requireNonNullElse(Shape.Scalar.of(foreign.type()), Shape.Special.OPAQUE);
  }

  private Shape shapeOfRef(World world, Value.Ref ref, Function<Value, Shape> ofPart) {
    Value[] cells = world.cells(ref);
    if (ref.kind == Value.Ref.Kind.OBJECT || ref.kind == Value.Ref.Kind.FIXED) {
      Layout layout = layoutOf(world, ref);
      if (layout == null) {
        return Shape.Special.OPAQUE;
      }
      List<Shape> parts = new ArrayList<>();
      for (int i = 0; i < cells.length; i++) {
        parts.add(ofPart.apply(fromCell(cells[i], layout.cellType(i))));
      }
      return new Shape.Struct(layout, parts);
    }
    Container container = machine.shapes.containerOf(ref.type);
    Shape element = ref.element;
    if (ref.kind == Value.Ref.Kind.VIEW) {
      Shape array = ofPart.apply(cells[0]);
      element =
          array == Shape.Special.OPAQUE
              ? array
              : array.parts().stream().reduce(Shape.Special.NOTHING, Shape::union);
    }
    return container == null || !element.isOffHeap()
        ? Shape.Special.OPAQUE
        : new Shape.Sequence(container, element);
  }

  private @Nullable Layout layoutOf(World world, Value.Ref ref) {
    if (ref.kind == Value.Ref.Kind.FIXED) {
      return machine.shapes.layoutOf(ref.type, world.cells(ref).length);
    }
    return machine.intrinsics.isStandIn(ref.type) ? null : machine.shapes.layoutOf(ref.type);
  }

  /** The columns of a row or of a fold's state, which has been given to {@link #leave}. */
  public List<Expr> flattenResult(World world, Value value, Shape shape) {
    List<Expr> columns = flatten(world, value, shape);
    if (machine.mayRepeatValue()) {
      Reflexivity.guardRepeated(machine, world, shape, columns);
    }
    return columns;
  }

  /** The value's columns in a shape that it fits. */
  public List<Expr> flatten(World world, Value value, Shape shape) {
    return machine.cases(world, value, (side, each) -> flattenOne(side, each, shape), this::select);
  }

  private List<Expr> select(Expr isFirst, List<Expr> first, List<Expr> second) {
    List<Expr> merged = new ArrayList<>();
    for (int i = 0; i < first.size(); i++) {
      merged.add(machine.exprs.select(isFirst, first.get(i), second.get(i)));
    }
    return merged;
  }

  private List<Expr> flattenOne(World world, Value value, Shape shape) {
    List<Expr> columns = new ArrayList<>();
    if (shape instanceof Shape.OrNull orNull) {
      boolean isAbsent = isTheOne(value, orNull.absent());
      columns.add(machine.exprs.of(!isAbsent));
      columns.addAll(isAbsent ? blank(orNull.value()) : flattenOne(world, value, orNull.value()));
    } else if (isTheOne(value, shape)) {
      return columns;
    } else if (shape instanceof Shape.Scalar kind && Value.classOf(value) == kind.type()) {
      return flattenScalar(world, value, kind);
    } else if (shape instanceof JdkValue kind
        && value instanceof Value.Foreign foreign
        && foreign.type() == kind.type()) {
      return jdkValues.flatten(world, foreign, kind);
    } else if (shape instanceof Shape.Enumerated enumerated
        && enumerated.type().isAssignableFrom(Value.classOf(value))) {
      columns.add(
          Machine.exprOf(machine.calls.virtual(world, Enum.class, "ordinal", "()I", value)));
    } else if (shape instanceof Shape.Struct struct && fits(world, value, struct.layout())) {
      for (int i = 0; i < shape.parts().size(); i++) {
        columns.addAll(
            flatten(world, cellOf(world, value, struct.layout(), i), shape.parts().get(i)));
      }
    } else if (shape instanceof Shape.Sequence sequence
        && machine.sequences.symbolic(world, value) instanceof Value.Ref ref
        && ref.type == sequence.container().type()) {
      columns.addAll(machine.sequences.pack(world, ref, sequence.element()));
    } else {
      throw misfit(value);
    }
    return columns;
  }

  /** Whether the shape has only one value, and this is it. */
  private static boolean isTheOne(Value value, Shape shape) {
    return shape instanceof Shape.Singleton singleton
        ? value instanceof Value.Foreign foreign && foreign.known() == singleton.instance()
        : shape == Shape.Special.NULL && value == Value.NULL;
  }

  private List<Expr> flattenScalar(World world, Value value, Shape.Scalar kind) {
    if (kind != Shape.Scalar.TEXT) {
      return List.of(machine.calls.unbox(world, value, kind));
    }
    return machine.texts.of(world, value).exprs();
  }

  private static boolean fits(World world, Value value, Layout layout) {
    return Value.classOf(value) == layout.type()
        && (value instanceof Value.Ref ref
            ? ref.kind != Value.Ref.Kind.DYNAMIC && world.cells(ref).length == layout.size()
            : value instanceof Value.Foreign foreign
                && foreign.known() != null
                && layout.isValue());
  }

  private Value cellOf(World world, Value value, Layout layout, int index) {
    if (value instanceof Value.Ref ref) {
      return fromCell(world.cells(ref)[index], layout.cellType(index));
    }
    return machine.constants.of(
        layout.cell(Objects.requireNonNull(((Value.Foreign) value).known()), index), false);
  }

  private static Abandon misfit(Value value) {
    String kind = value == Value.NULL ? "null" : "a " + Value.classOf(value).getName();
    return Abandon.because("puts " + kind + " among values of another kind");
  }

  private List<Expr> blank(Shape shape) {
    List<Expr> columns = new ArrayList<>();
    for (Lane lane : shape.lanes()) {
      if (lane == Lane.BYTES) {
        columns.add(machine.exprs.addressOf(new byte[0]));
      }
      columns.add(machine.exprs.zero(lane == Lane.BYTES ? Lane.INT : lane));
    }
    return columns;
  }
}
