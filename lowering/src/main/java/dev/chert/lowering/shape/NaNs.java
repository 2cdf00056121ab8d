package dev.chert.lowering.shape;

import dev.chert.memory.Raw;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Lane;
import dev.chert.vector.column.ListLayout;
import dev.chert.vector.column.Numbers;
import dev.chert.vector.column.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the NaNs in rows of one shape. A tuple or a case class that holds one equals itself, but
 * not its copy. Those in an array of primitives do not count, since it equals no copy anyway.
 */
public final class NaNs {
  /** A column of floating-point numbers or, with {@code elements}, of lists that hold some. */
  public record Holder(int column, Lane lane, @Nullable NaNs elements) {}

  private final List<Holder> holders = new ArrayList<>();
  private final ListLayout asElements;

  /** The {@code tolerant} structs equal their copies whatever their primitive fields hold. */
  public NaNs(Shape shape, Set<Shape> tolerant) {
    asElements = new ListLayout(shape.lanes());
    addHolders(shape, 0, tolerant);
  }

  public List<Holder> holders() {
    return holders;
  }

  /** In the rows from {@code from} up to {@code to}. */
  public boolean anyIn(IntFunction<Column> columns, int from, int to) {
    for (Holder holder : holders) {
      Column column = columns.apply(holder.column);
      if (holder.elements == null
          ? Numbers.hasNaN(column, from, to)
          : holder.elements.anyInLists(column, from, to)) {
        return true;
      }
    }
    return false;
  }

  /** A kernel. An absent list has no length. */
  public static boolean anyInList(long list, int length, NaNs elements) {
    int count = length == 0 ? 0 : Raw.getInt(list);
    ListLayout layout = elements.asElements;
    for (Holder holder : elements.holders) {
      long cell = list + ListLayout.HEADER + layout.offset(holder.column);
      for (int i = 0; i < count; i++, cell += layout.stride()) {
        if (holder.elements != null
            ? anyInList(list + Raw.getLong(cell), Raw.getInt(cell + 8), holder.elements)
            : Double.isNaN(holder.lane == Lane.DOUBLE ? Raw.getDouble(cell) : Raw.getFloat(cell))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean anyInLists(Column lists, int from, int to) {
    for (int row = from; row < to; row++) {
      long view = lists.address() + 16L * row;
      if (anyInList(Views.address(view), Views.length(view), this)) {
        return true;
      }
    }
    return false;
  }

  private void addHolders(Shape shape, int column, Set<Shape> tolerant) {
    if (shape == Shape.Scalar.DOUBLE || shape == Shape.Scalar.FLOAT) {
      holders.add(new Holder(column, shape.lanes().get(0), null));
    } else if (shape instanceof Shape.OrNull orNull) {
      addHolders(orNull.value(), column + 1, tolerant);
    } else if (shape instanceof Shape.Sequence list && !isPrimitiveArray(list.container().type())) {
      NaNs elements = new NaNs(list.element(), tolerant);
      if (!elements.holders.isEmpty()) {
        holders.add(new Holder(column, Lane.BYTES, elements));
      }
    } else if (shape instanceof Shape.Struct struct && !isPrimitiveArray(struct.layout().type())) {
      for (int i = 0; i < struct.parts().size(); i++) {
        Shape part = struct.parts().get(i);
        if (!tolerant.contains(struct) || !struct.layout().cellType(i).isPrimitive()) {
          addHolders(part, column, tolerant);
        }
        column += part.lanes().size();
      }
    }
  }

  private static boolean isPrimitiveArray(Class<?> type) {
    return type.isArray() && type.getComponentType().isPrimitive();
  }
}
