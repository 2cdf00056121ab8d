package dev.chert.functions;

import dev.chert.lowering.Fold;
import dev.chert.lowering.Order;
import dev.chert.lowering.RowCombiner;
import dev.chert.lowering.RowFunction;
import dev.chert.lowering.Step;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.spark.util.LongAccumulator;

/** A generated class: the state that its functions capture, and the classes that they use. */
// It is as careless as the programs that it stands for.
@SuppressWarnings({"NonFinalStaticField", "StaticAssignmentInConstructor", "EqualsGetClass"})
public abstract class Subject {
  public static final Pattern SPACES = Pattern.compile("\\s+");
  public static final Set<String> STOP_WORDS = new HashSet<>(List.of("a", "", "1"));
  public static int counter;

  public final Map<String, Integer> ranks = new HashMap<>(Map.of("a", 1, "b", 1000, "1", -1));
  public final Map<Integer, Bean> beans = new HashMap<>();
  public final List<String> log = new ArrayList<>(List.of("a", "b"));
  public final long[] weights = {3, -1, Long.MAX_VALUE, 0};
  public final Bean shared = new Bean("shared", 7, 0.5);
  public final LongAccumulator sum = new LongAccumulator();
  public int scale = 3;

  protected Subject() {
    counter = 0;
    beans.put(0, shared);
    beans.put(1, new Bean("one", 1, 1));
    beans.put(2, new Doubled("two", 2, 2));
  }

  /** What is under test. Its type depends on the kind of case. */
  public abstract Object[] functions();

  // Release 8 cannot name the engine's records, so these make them.

  protected static Object step(String kind, RowFunction function) {
    return new Step(Step.Kind.valueOf(kind), "step", function);
  }

  protected static Object fold(Supplier<Object> zero, RowFunction create, RowCombiner add) {
    return new Fold("fold", zero == null ? null : zero::get, create, add);
  }

  protected static Object order(boolean descending, RowCombiner compare) {
    return new Order("order", compare, descending);
  }

  List<Object> state() {
    return Arrays.asList(counter, scale, log, weights, shared, beans.get(1), sum.value());
  }

  /** Keeps a text that is fed back into itself from growing for ever. */
  public static String cap(String text) {
    return text != null && text.length() > 40 ? text.substring(0, 9) : text;
  }

  /** One constant has a body of its own. */
  public enum Color {
    RED,
    GREEN,
    BLUE {
      @Override
      public String toString() {
        return "navy";
      }
    }
  }

  public record Point(int x, double y, String label) implements Serializable {}

  /** A mutable row. */
  public static class Bean implements Serializable, Comparable<Bean> {
    private static final long serialVersionUID = 1L;
    public String name;
    public int count;
    public double score;

    public Bean(String name, int count, double score) {
      this.name = name;
      this.count = count;
      this.score = score;
    }

    public int getCount() {
      return count;
    }

    public int next() {
      return count++;
    }

    public Bean merge(Bean other) {
      count += other.getCount();
      score += other.score;
      return this;
    }

    @Override
    public int compareTo(Bean other) {
      return Integer.compare(getCount(), other.getCount());
    }

    @Override
    public boolean equals(Object other) {
      return other != null
          && getClass() == other.getClass()
          && count == ((Bean) other).count
          && Objects.equals(name, ((Bean) other).name);
    }

    @Override
    public int hashCode() {
      return Objects.hash(name, count);
    }

    @Override
    public String toString() {
      return "#" + getCount();
    }
  }

  /** A subclass that overrides. */
  public static final class Doubled extends Bean {
    private static final long serialVersionUID = 1L;

    public Doubled(String name, int count, double score) {
      super(name, count, score);
    }

    @Override
    public int getCount() {
      return 2 * super.getCount();
    }
  }
}
