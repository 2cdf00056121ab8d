package dev.chert.lowering.library;

import java.util.Comparator;
import java.util.Objects;

/** The JDK's comparators whose classes are closed. Unlike other models, these are also made. */
final class Comparators {
  private Comparators() {}

  static Comparator<Object> naturalOrder() {
    return new Natural();
  }

  static Comparator<Object> reverseOrder() {
    return reverse(new Natural());
  }

  static <T> Comparator<T> reverse(Comparator<T> forward) {
    return new Reversed<>(Objects.requireNonNull(forward));
  }

  private static final class Natural implements Comparator<Object> {
    @Override
    @SuppressWarnings("unchecked") // A row of another type fails in compareTo.
    public int compare(Object a, Object b) {
      return ((Comparable<Object>) a).compareTo(b);
    }
  }

  private static final class Reversed<T> implements Comparator<T> {
    private final Comparator<T> forward;

    Reversed(Comparator<T> forward) {
      this.forward = forward;
    }

    @Override
    public int compare(T a, T b) {
      return forward.compare(b, a);
    }
  }
}
