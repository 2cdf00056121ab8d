package dev.chert.lowering.library;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/**
 * Streams, run eagerly a stage at a time. That cannot be told from the lazy way, since their
 * functions are pure here and only operations that read every element are modelled.
 */
final class StreamModels {
  private StreamModels() {}

  static Elements of(Object[] elements) {
    return new Elements(Arrays.asList(elements));
  }

  static Elements of(Object element) {
    return new Elements(Collections.singletonList(element));
  }

  static Ints range(int from, int to) {
    int[] numbers = new int[to > from ? Math.subtractExact(to, from) : 0];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = from + i;
    }
    return new Ints(numbers);
  }

  static Collecting toList() {
    return new Collecting(null);
  }

  static Collecting joining(CharSequence delimiter) {
    return new Collecting(Objects.requireNonNull(delimiter));
  }

  /** Stands in for a collector: into a list, or with a delimiter into a text. */
  static final class Collecting {
    private final @Nullable CharSequence delimiter;

    Collecting(@Nullable CharSequence delimiter) {
      this.delimiter = delimiter;
    }
  }

  /** Stands in for a {@link Stream}. */
  static final class Elements {
    private final List<Object> elements;
    private boolean isUsed;

    Elements(List<Object> elements) {
      this.elements = elements;
    }

    Elements map(Function<Object, Object> function) {
      List<Object> mapped = new ArrayList<>();
      for (Object element : take()) {
        mapped.add(function.apply(element));
      }
      return new Elements(mapped);
    }

    Elements filter(Predicate<Object> test) {
      List<Object> kept = new ArrayList<>();
      for (Object element : take()) {
        if (test.test(element)) {
          kept.add(element);
        }
      }
      return new Elements(kept);
    }

    Ints mapToInt(ToIntFunction<Object> function) {
      int[] numbers = new int[take().size()];
      for (int i = 0; i < numbers.length; i++) {
        numbers[i] = function.applyAsInt(elements.get(i));
      }
      return new Ints(numbers);
    }

    Doubles mapToDouble(ToDoubleFunction<Object> function) {
      double[] numbers = new double[take().size()];
      for (int i = 0; i < numbers.length; i++) {
        numbers[i] = function.applyAsDouble(elements.get(i));
      }
      return new Doubles(numbers);
    }

    Iterator<Object> iterator() {
      return take().iterator();
    }

    long count() {
      return take().size();
    }

    void forEach(Consumer<Object> action) {
      take().forEach(action);
    }

    @SuppressWarnings("unchecked") // Joining is given only text.
    Object collect(Collector<?, ?, ?> collector) {
      CharSequence delimiter = ((Collecting) (Object) collector).delimiter;
      return delimiter == null
          ? new ArrayList<>(take())
          : String.join(delimiter, (Iterable<CharSequence>) (Iterable<?>) take());
    }

    private List<Object> take() {
      if (isUsed) {
        throw new IllegalStateException();
      }
      isUsed = true;
      return elements;
    }
  }

  /** Stands in for an {@link IntStream}. */
  static final class Ints {
    private final int[] numbers;

    Ints(int[] numbers) {
      this.numbers = numbers;
    }

    Ints map(IntUnaryOperator function) {
      int[] mapped = new int[numbers.length];
      for (int i = 0; i < mapped.length; i++) {
        mapped[i] = function.applyAsInt(numbers[i]);
      }
      return new Ints(mapped);
    }

    Elements mapToObj(IntFunction<Object> function) {
      List<Object> mapped = new ArrayList<>();
      for (int number : numbers) {
        mapped.add(function.apply(number));
      }
      return new Elements(mapped);
    }

    Elements boxed() {
      return mapToObj(number -> number);
    }

    int sum() {
      int sum = 0;
      for (int number : numbers) {
        sum += number;
      }
      return sum;
    }

    int[] toArray() {
      return Arrays.copyOf(numbers, numbers.length);
    }
  }

  /** Stands in for a DoubleStream. Its sum is left out: JDKs differ in how they round it. */
  static final class Doubles {
    private final double[] numbers;

    Doubles(double[] numbers) {
      this.numbers = numbers;
    }

    Doubles map(DoubleUnaryOperator function) {
      double[] mapped = new double[numbers.length];
      for (int i = 0; i < mapped.length; i++) {
        mapped[i] = function.applyAsDouble(numbers[i]);
      }
      return new Doubles(mapped);
    }

    double[] toArray() {
      return Arrays.copyOf(numbers, numbers.length);
    }
  }
}
