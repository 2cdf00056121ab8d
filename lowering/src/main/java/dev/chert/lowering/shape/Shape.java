package dev.chert.lowering.shape;

import dev.chert.vector.column.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The exact classes of a row and its parts. Generics are erased, so every batch carries one.
 *
 * <p>These are classes and not records because a record's {@code equals} is linked at run time, at
 * a cost that a small job would notice.
 */
public sealed interface Shape {
  /** The columns of the parts, depth first. */
  List<Lane> lanes();

  default List<Shape> parts() {
    return List.of();
  }

  /** Whether a copy could be told from the original: by a write to it, or by {@code equals}. */
  default boolean hasIdentity() {
    return parts().stream().anyMatch(Shape::hasIdentity);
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

    Composite(Object kind, List<Shape> parts, List<Lane> ownLanes, boolean partsHaveColumns) {
      this.kind = kind;
      this.parts = List.copyOf(parts);
      List<Lane> all = new ArrayList<>(ownLanes);
      for (Shape part : partsHaveColumns ? parts : List.<Shape>of()) {
        all.addAll(part.lanes());
      }
      this.lanes = List.copyOf(all);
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

  /** A column of 0 for null and 1 otherwise, then the value's columns, which are zero for null. */
  final class OrNull extends Composite {
    public OrNull(Shape value) {
      super("OrNull", List.of(value), List.of(Lane.INT), true);
    }

    public Shape value() {
      return parts().get(0);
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
    if (a == Special.NULL || b == Special.NULL || a instanceof OrNull || b instanceof OrNull) {
      Shape value = union(withoutNull(a), withoutNull(b));
      return value == Special.OPAQUE ? value : new OrNull(value);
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

  private static Shape withoutNull(Shape shape) {
    return shape instanceof OrNull orNull
        ? orNull.value()
        : shape == Special.NULL ? Special.NOTHING : shape;
  }
}
