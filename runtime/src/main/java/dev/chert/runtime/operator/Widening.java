package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Shape;
import dev.chert.memory.Region;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Lane;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shows columns in a shape that allows more nulls, by adding constant columns. */
final class Widening {
  private static final int INTS_IN_WIDEST_LANE = Lane.BYTES.width() / Integer.BYTES;

  private final Ints ones;
  private final Ints zeros;
  private int rows;

  Widening(Region region) {
    ones = new Ints(region, 0);
    zeros = new Ints(region, 0);
  }

  static boolean isPossible(Shape from, Shape to) {
    if (from.equals(to)) {
      return true;
    } else if (to instanceof Shape.OrNull orNull) {
      return from.equals(orNull.absent())
          ? to.isOffHeap()
          : isPossible(hasSameAbsent(from, orNull) ? from.parts().get(0) : from, orNull.value());
    } else if (from instanceof Shape.Struct narrow && to instanceof Shape.Struct wide) {
      return narrow.layout() == wide.layout()
          && IntStream.range(0, from.parts().size())
              .allMatch(i -> isPossible(from.parts().get(i), to.parts().get(i)));
    }
    return false;
  }

  /** If {@link #isPossible}. The result is valid until the next call. */
  Batch apply(Rows.Columns narrow, Shape to) {
    Batch batch = narrow.batch();
    fillConstants(batch.size());
    List<Column> wide = new ArrayList<>();
    add(
        narrow.shape(),
        to,
        IntStream.range(0, batch.columnCount()).mapToObj(batch::column).iterator(),
        null,
        wide);
    return new Batch(batch.size(), wide.toArray(new Column[0]));
  }

  /**
   * {@code presence} is that of the nearest value around, since all is zero where that is absent.
   */
  private void add(
      Shape from, Shape to, Iterator<Column> narrow, @Nullable Column presence, List<Column> wide) {
    if (from.equals(to)) {
      from.lanes().forEach(lane -> wide.add(narrow.next()));
    } else if (!(to instanceof Shape.OrNull orNull)) {
      for (int i = 0; i < from.parts().size(); i++) {
        add(from.parts().get(i), to.parts().get(i), narrow, presence, wide);
      }
    } else if (from.equals(orNull.absent())) {
      to.lanes().forEach(lane -> wide.add(Column.at(lane, zeros.address(0))));
    } else if (hasSameAbsent(from, orNull)) {
      Column own = narrow.next();
      wide.add(own);
      add(from.parts().get(0), orNull.value(), narrow, own, wide);
    } else {
      wide.add(presence != null ? presence : Column.at(Lane.INT, ones.address(0)));
      add(from, orNull.value(), narrow, presence, wide);
    }
  }

  private static boolean hasSameAbsent(Shape shape, Shape.OrNull other) {
    return shape instanceof Shape.OrNull orNull && orNull.absent().equals(other.absent());
  }

  private void fillConstants(int size) {
    ones.reserve(size);
    zeros.reserve(size * INTS_IN_WIDEST_LANE);
    for (; rows < size; rows++) {
      ones.set(rows, 1);
      for (int i = 0; i < INTS_IN_WIDEST_LANE; i++) {
        zeros.set(rows * INTS_IN_WIDEST_LANE + i, 0);
      }
    }
  }
}
