package dev.chert.facade.operation;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the engine's untyped rows the type that their RDD promises. */
@SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"}) // That is the job.
final class Rows {
  private Rows() {}

  static <T> T typed(@Nullable Object row) {
    return (T) row;
  }

  static <T> List<T> allTyped(List<?> rows) {
    return (List<T>) rows;
  }
}
