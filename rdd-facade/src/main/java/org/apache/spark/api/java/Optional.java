package org.apache.spark.api.java;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A serializable value that may be missing, as on the open side of an outer join. */
public final class Optional<T> implements Serializable {
  // Spark's number and field name, so that either engine reads the other's object files.
  private static final long serialVersionUID = 7631085229646509440L;
  private static final Optional<?> EMPTY = new Optional<>(null);

  private final @Nullable T value;

  private Optional(@Nullable T value) {
    this.value = value;
  }

  @SuppressWarnings("unchecked") // It holds no T.
  public static <T> Optional<T> empty() {
    return (Optional<T>) EMPTY;
  }

  public static <T> Optional<T> absent() {
    return empty();
  }

  public static <T> Optional<T> of(T value) {
    return new Optional<>(Objects.requireNonNull(value));
  }

  public static <T> Optional<T> ofNullable(@Nullable T value) {
    return value == null ? empty() : new Optional<>(value);
  }

  public static <T> Optional<T> fromNullable(@Nullable T value) {
    return ofNullable(value);
  }

  public boolean isPresent() {
    return value != null;
  }

  /** Returns the value, or throws {@link NullPointerException} as Spark's does. */
  public T get() {
    return Objects.requireNonNull(value);
  }

  public T orElse(T other) {
    return value == null ? other : value;
  }

  public T or(T other) {
    return orElse(other);
  }

  public @Nullable T orNull() {
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Optional<?> that && Objects.equals(value, that.value);
  }

  @Override
  public int hashCode() {
    return value == null ? 0 : value.hashCode();
  }

  @Override
  public String toString() {
    return value == null ? "Optional.empty" : "Optional[" + value + "]";
  }
}
