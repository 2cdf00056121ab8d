package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Batch;
import java.util.Iterator;

/** Neighbouring rows of a partition, in either of their two forms. */
public sealed interface Rows {
  /** At least one row. */
  record Columns(Shape shape, Batch batch) implements Rows {}

  /** Any number of rows, computed as they are asked for. */
  record Boxed(Iterator<?> iterator) implements Rows {}
}
