package dev.chert.lowering.library;

import java.util.Arrays;
import java.util.Objects;

/** The model of {@link Arrays}. */
final class ArrayModels {
  private ArrayModels() {}

  static StreamModels.Elements stream(Object[] array) {
    return StreamModels.of(array);
  }

  static StreamModels.Ints stream(int[] array) {
    return StreamModels.range(0, array.length).map(i -> array[i]);
  }

  static StreamModels.Longs stream(long[] array) {
    return StreamModels.range(0, array.length).boxed().mapToLong(i -> array[(Integer) i]);
  }

  static StreamModels.Doubles stream(double[] array) {
    return StreamModels.range(0, array.length).boxed().mapToDouble(i -> array[(Integer) i]);
  }

  static int hashCode(Object[] array) {
    return Arrays.asList(array).hashCode();
  }

  static String toString(Object[] array) {
    return Arrays.asList(array).toString();
  }

  static int[] copyOf(int[] array, int length) {
    return copyOfRange(array, 0, length);
  }

  static long[] copyOf(long[] array, int length) {
    return copyOfRange(array, 0, length);
  }

  static double[] copyOf(double[] array, int length) {
    return copyOfRange(array, 0, length);
  }

  static int[] copyOfRange(int[] array, int from, int to) {
    int[] copy = new int[lengthOfRange(from, to, array.length)];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = array[from + i];
    }
    return copy;
  }

  static long[] copyOfRange(long[] array, int from, int to) {
    long[] copy = new long[lengthOfRange(from, to, array.length)];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = array[from + i];
    }
    return copy;
  }

  static double[] copyOfRange(double[] array, int from, int to) {
    double[] copy = new double[lengthOfRange(from, to, array.length)];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = array[from + i];
    }
    return copy;
  }

  static String[] copyOfTexts(String[] array, int from, int to) {
    String[] copy = new String[lengthOfRange(from, to, array.length)];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = array[from + i];
    }
    return copy;
  }

  static void requireNoNull(Object[] array) {
    for (Object element : array) {
      Objects.requireNonNull(element);
    }
  }

  /** A range that reaches past the end is left to the JDK, which pads it. */
  private static int lengthOfRange(int from, int to, int length) {
    if (from < 0 || from > to || to > length) {
      throw new IllegalArgumentException();
    }
    return to - from;
  }
}
