package dev.chert.lowering.shape;

import dev.chert.vector.column.Lane;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The exact classes of a row and its parts. Generics are erased, so every batch carries one.
 *
 * <p>These are classes and not records because a record's {@code equals} is linked at run time, at
 * a cost that a small job would notice.
 */
public sealed interface Shape permits Shape.Scalar, Shape.Special, Shape.Composite, JdkValue {
  /** The columns of the parts, depth first. */
  List<Lane> lanes();

  default List<Shape> parts() {
    return List.of();
  }

  /** Whether a copy could be told from the original: by a write to it, or by {@code equals}. */
  default boolean hasIdentity() {
    return false;
  }

  /** Whether Java serialization would give back just what the columns hold. */
  default boolean isPlainlySerializable() {
    return parts().stream().allMatch(Shape::isPlainlySerializable);
  }

  default boolean isOffHeap() {
    return !lanes().contains(Lane.OBJECT);
  }

  /** A primitive, boxed unless it is a field of that type; or a String. */
  enum Scalar implements Shape {
    BOOLEAN(Boolean.class, boolean.class, Lane.INT),
    BYTE(Byte.class, byte.class, Lane.INT),
    SHORT(Short.class, short.class, Lane.INT),
    CHAR(Character.class, char.class, Lane.INT),
    INT(Integer.class, int.class, Lane.INT),
    LONG(Long.class, long.class, Lane.LONG),
    FLOAT(Float.class, float.class, Lane.FLOAT),
    DOUBLE(Double.class, double.class, Lane.DOUBLE),
    /** Without lone surrogates. */
    TEXT(String.class, String.class, Lane.BYTES);

    private static final Scalar[] ALL = values();

    private final Class<?> type;
    private final Class<?> primitive;
    private final Lane lane;

    Scalar(Class<?> type, Class<?> primitive, Lane lane) {
      this.type = type;
      this.primitive = primitive;
      this.lane = lane;
    }

    /** For a box, a primitive type or String. */
    public static @Nullable Scalar of(Class<?> type) {
      for (Scalar scalar : ALL) {
        if (scalar.type == type || scalar.primitive == type) {
          return scalar;
        }
      }
      return null;
    }

    public Class<?> type() {
      return type;
    }

    public Class<?> primitive() {
      return primitive;
    }

    public Lane lane() {
      return lane;
    }

    @Override
    public List<Lane> lanes() {
      return List.of(lane);
    }

    @Override
    public String toString() {
      return type.getSimpleName();
    }
  }

  /** The shapes that say nothing about a class. */
  enum Special implements Shape {
    /** Of no value at all: the elements of an empty list, the rows of an empty partition. */
    NOTHING,
    NULL,
    /** Any object, kept as it is on the heap. Every shape widens to this one. */
    OPAQUE;

    @Override
    public List<Lane> lanes() {
      return this == OPAQUE ? List.of(Lane.OBJECT) : List.of();
    }

    @Override
    public boolean isPlainlySerializable() {
      return this != OPAQUE;
    }
  }

  /** A shape made of others. */
  abstract sealed class Composite implements Shape {
    private final Object kind;
    private final List<Shape> parts;
    private final List<Lane> lanes;
    private final boolean partsHaveIdentity;

    Composite(Object kind, List<Shape> parts, List<Lane> ownLanes, boolean partsHaveColumns) {
      this.kind = kind;
      this.parts = List.copyOf(parts);
      List<Lane> all = new ArrayList<>(ownLanes);
      for (Shape part : partsHaveColumns ? parts : List.<Shape>of()) {
        all.addAll(part.lanes());
      }
      this.lanes = List.copyOf(all);
      boolean any = false;
      for (Shape part : parts) {
        any |= part.hasIdentity();
      }
      this.partsHaveIdentity = any;
    }

    @Override
    public boolean hasIdentity() {
      return partsHaveIdentity;
    }

    @Override
    public final List<Lane> lanes() {
      return lanes;
    }

    @Override
    public final List<Shape> parts() {
      return parts;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
      return this == other
          || (other instanceof Composite that
              && kind.equals(that.kind)
              && parts.equals(that.parts));
    }

    @Override
    public final int hashCode() {
      return 31 * kind.hashCode() + parts.hashCode();
    }

    @Override
    public final String toString() {
      return kind + parts.toString();
    }
  }

  /** An enum constant, as its ordinal. */
  final class Enumerated extends Composite {
    private final Class<?> type;

    public Enumerated(Class<?> type) {
      super(type, List.of(), List.of(Lane.INT), false);
      this.type = type;
    }

    public Class<?> type() {
      return type;
    }
  }

  /** An object's fields, or the elements of an array of fixed length. */
  final class Struct extends Composite {
    private final Layout layout;

    public Struct(Layout layout, List<Shape> fields) {
      super(layout, fields, List.of(), true);
      this.layout = layout;
    }

    public Layout layout() {
      return layout;
    }

    @Override
    public boolean hasIdentity() {
      return !layout.isValue() || super.hasIdentity();
    }

    @Override
    public boolean isPlainlySerializable() {
      return layout.isPlainlySerializable() && super.isPlainlySerializable();
    }
  }

  /** An array, a list or a group, packed as {@link ListLayout} says. Its elements are off-heap. */
  final class Sequence extends Composite {
    private final Container container;

    public Sequence(Container container, Shape element) {
      super(container, List.of(element), List.of(Lane.BYTES), false);
      this.container = container;
    }

    public Container container() {
      return container;
    }

    public Shape element() {
      return parts().get(0);
    }

    @Override
    public boolean hasIdentity() {
      return container.isMutable() || super.hasIdentity();
    }
  }

  /** The one instance of a class. It needs no column, and keeps its identity. */
  final class Singleton extends Composite {
    private final Object instance;

    Singleton(Object instance) {
      super(instance.getClass(), List.of(), List.of(), false);
      this.instance = instance;
    }

    public Class<?> type() {
      return instance.getClass();
    }

    public Object instance() {
      return instance;
    }
  }

  /**
   * A value, or else null or a null object. A column holds 1 for the value and 0 otherwise; then
   * come the value's columns, which are zero where it is absent.
   */
  final class OrNull extends Composite {
    private final Shape absent;

    public OrNull(Shape value) {
      this(value, Special.NULL);
    }

    /** {@code absent} is {@link Special#NULL} or a {@link Singleton}. */
    public OrNull(Shape value, Shape absent) {
      super(absent == Special.NULL ? "OrNull" : absent, List.of(value), List.of(Lane.INT), true);
      this.absent = absent;
    }

    public Shape value() {
      return parts().get(0);
    }

    public Shape absent() {
      return absent;
    }

    /** What stands in the place of an absent value. */
    public @Nullable Object nullObject() {
      return absent instanceof Singleton singleton ? singleton.instance() : null;
    }
  }

  /** The narrowest shape that values of both fit. */
  static Shape union(Shape a, Shape b) {
    if (a.equals(b) || b == Special.NOTHING) {
      return a;
    }
    if (a == Special.NOTHING) {
      return b;
    }
    // In one order whichever came first, and with null outermost.
    SortedSet<Shape> nulls =
        new TreeSet<>(Comparator.comparing(each -> each == Special.NULL ? "~" : each.toString()));
    Shape first = withoutNulls(a, nulls);
    Shape second = withoutNulls(b, nulls);
    if (!nulls.isEmpty()) {
      Shape value = union(first, second);
      for (Shape absent : value == Special.OPAQUE ? List.<Shape>of() : nulls) {
        value = value == Special.NOTHING ? absent : new OrNull(value, absent);
      }
      return value;
    }
    if (a instanceof Struct left && b instanceof Struct right && left.layout == right.layout) {
      List<Shape> fields = new ArrayList<>();
      for (int i = 0; i < a.parts().size(); i++) {
        fields.add(union(a.parts().get(i), b.parts().get(i)));
      }
      return new Struct(left.layout, fields);
    }
    Container container = containerOf(a);
    if (container != null && container.equals(containerOf(b))) {
      Shape element = Special.NOTHING;
      for (Shape part : Stream.concat(a.parts().stream(), b.parts().stream()).toList()) {
        element = union(element, part);
      }
      return element.isOffHeap() ? new Sequence(container, element) : Special.OPAQUE;
    }
    return Special.OPAQUE;
  }

  private static @Nullable Container containerOf(Shape shape) {
    if (shape instanceof Struct struct && struct.layout.type().isArray()) {
      return Container.ofArray(struct.layout.type());
    }
    return shape instanceof Sequence sequence ? sequence.container : null;
  }

  private static Shape withoutNulls(Shape shape, SortedSet<Shape> nulls) {
    if (shape instanceof OrNull orNull) {
      nulls.add(orNull.absent());
      return withoutNulls(orNull.value(), nulls);
    } else if (shape == Special.NULL || shape instanceof Singleton) {
      nulls.add(shape);
      return Special.NOTHING;
    }
    return shape;
  }
}
