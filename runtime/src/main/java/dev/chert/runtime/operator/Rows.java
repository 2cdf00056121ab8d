package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Batch;
import java.util.Iterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Neighbouring rows of a partition, in either of their two forms. */
public sealed interface Rows {
  /** At least one row. {@code objects} may give the same rows faster than decoding would. */
  record Columns(Shape shape, Batch batch, @Nullable Supplier<Iterator<?>> objects)
      implements Rows {
    public Columns(Shape shape, Batch batch) {
      this(shape, batch, null);
    }
  }

  /** Any number of rows, computed as they are asked for. */
  record Boxed(Iterator<?> iterator) implements Rows {}
}
