package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Shape;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an operator works out once for each shape. The next batch nearly always has the last one's.
 */
final class ByShape<T> {
  private final Function<Shape, T> compute;
  private final Map<Shape, T> known = new HashMap<>();
  private @Nullable Shape lastShape;
  private @Nullable T last;

  ByShape(Function<Shape, T> compute) {
    this.compute = compute;
  }

  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  T get(Shape shape) {
    T value = last;
    return value != null && shape == lastShape ? value : lookUp(shape);
  }

  boolean isEmpty() {
    return known.isEmpty();
  }

  private T lookUp(Shape shape) {
    T value = known.computeIfAbsent(shape, compute);
    last = value;
    lastShape = shape;
    return value;
  }
}
