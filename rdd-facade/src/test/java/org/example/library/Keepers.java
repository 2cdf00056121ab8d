package org.example.library;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A library, by its package, whose objects keep what they are given. */
@SuppressWarnings("ReferenceEquality") // That is the subject.
public final class Keepers {
  private Keepers() {}

  public static Predicate<Object> newRepeatFilter() {
    return new Repeats();
  }

  /** Has its values in fields. */
  public record Two(Object first, Object second) {
    public boolean areOne() {
      return compare();
    }

    private boolean compare() {
      return first == second;
    }
  }

  /** Has its values in an array. */
  public static final class Ring implements Consumer<Object> {
    private final Object[] last = new Object[2];
    private int count;

    @Override
    public void accept(Object value) {
      last[count++ % 2] = value;
    }

    public boolean isStuck() {
      return last[0] == last[1];
    }
  }

  /** Has its values in a list. */
  public static final class Log {
    private final List<Object> values = new ArrayList<>();

    public Log add(Object value) {
      values.add(value);
      return this;
    }

    public boolean endsAsItBegan() {
      return values.get(0) == values.get(values.size() - 1);
    }

    public int size() {
      return values.size();
    }
  }

  private static final class Repeats implements Predicate<Object> {
    private Object last;

    @Override
    public boolean test(Object value) {
      Object before = last;
      last = value;
      return before == value;
    }
  }
}
