package dev.chert.functions;

import static dev.chert.functions.WhatLowersTest.BEANS;
import static dev.chert.functions.WhatLowersTest.COLORS;
import static dev.chert.functions.WhatLowersTest.INTS;
import static dev.chert.functions.WhatLowersTest.LINES;
import static dev.chert.functions.WhatLowersTest.LOG;
import static dev.chert.functions.WhatLowersTest.PAIRS;
import static dev.chert.functions.WhatLowersTest.groupsOf;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.chert.facade.dialect.SparkRows;
import dev.chert.functions.Expect.Input;
import dev.chert.functions.Subject.Bean;
import dev.chert.functions.apart.Outsider;
import dev.chert.lowering.LoweredSteps;
import dev.chert.lowering.Lowerer;
import dev.chert.lowering.LoweringCache;
import dev.chert.lowering.Step;
import dev.chert.lowering.shape.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import scala.Tuple2;

/**
 * Functions that a careless lowering would get wrong, and the reasons for those that are called.
 */
// The functions do on purpose what these checks warn of.
@SuppressWarnings({
  "StringSplitter",
  "ReferenceEquality",
  "IdentityBinaryExpression",
  "ModifySourceCollectionInStream",
  "ReturnValueIgnored",
  "NonFinalStaticField",
  "UnnecessaryStringBuilder",
  "serial"
})
class NeverWrongTest {
  private static final String HERE = " at NeverWrongTest.java";
  private static final Input<List<Bean>> LISTS =
      new Input<>(i -> new ArrayList<>(List.of(new Bean("a", i % 3, 0), new Bean("b", 1, 0))));

  private static final class Returner extends Outsider {}

  private static int counter;
  private static volatile int flag = 1;

  @TestFactory
  List<DynamicTest> reasons() throws Exception {
    Random random = new Random(1);
    Bean shared = new Bean("s", 0, 0);
    Input<Integer> extremes = new Input<>(i -> i % 2 == 0 ? Integer.MIN_VALUE + i : i);
    return List.of(
        INTS.map(i -> random.nextInt(1)).explains("called: calls java.util.Random.nextInt" + HERE),
        INTS.map(i -> Math.random() < 2).explains("called: calls java.lang.Math.random" + HERE),
        INTS.map(i -> counter++)
            .leaving(NeverWrongTest::resetCounter)
            .explains(
                "called: writes the static field " + getClass().getName() + ".counter" + HERE),
        INTS.map(i -> i + flag)
            .explains("called: reads the field " + getClass().getName() + ".flag" + HERE),
        INTS.map(i -> shared.count = i)
            .explains(
                "called: writes the field "
                    + Bean.class.getName()
                    + ".count of a shared object"
                    + HERE),
        INTS.map(i -> shared)
            .explains("called: its result has no column form, or holds an object that is shared"),
        PAIRS
            .map(t -> t._2 > 3 && t._1 == "k1")
            .explains("called: compares a String by identity" + HERE),
        INTS.map(NeverWrongTest::triangle)
            .explains("called: recurses, or calls too deeply, in NeverWrongTest.java"),
        INTS.map(i -> i + ((Insider) new Returner()).side())
            .explains(
                "called: calls " + Insider.class.getName() + ".side from another package" + HERE),
        INTS.map(withoutClassFile())
            .explains(
                "called: the class file of "
                    + Negate.class.getName()
                    + " cannot be read: it was not found"),
        INTS.map(
                i -> {
                  if (i == 3) {
                    LOG.println(i);
                  }
                  return i;
                })
            .explains("lowered to row; replays where it calls java.io.PrintStream.println" + HERE),
        INTS.sort((Comparator<Integer> & Serializable) (a, b) -> a > b ? 1 : -1)
            .explains("called: is not an order on fields"),
        extremes
            .sort((Comparator<Integer> & Serializable) (a, b) -> a - b)
            .explains("called: on this data the comparator overflows, or meets NaN or -0.0"));
  }

  @TestFactory
  List<DynamicTest> aliasing() {
    Bean sentinel = new Bean("s", 0, 0);
    return List.of(
        BEANS.map(b -> new Tuple2<>(b, b)).isRight("one object twice in a row"),
        BEANS
            .flatMap(b -> Stream.of(1, 2).map(i -> new Tuple2<>(i, b)).iterator())
            .isRight("one object in two rows"),
        INTS.flatMap(
                i -> {
                  Token token = new Token(i);
                  return Stream.of(1, 2).map(n -> token).iterator();
                })
            .isRight("an immutable object without equals in two rows"),
        LISTS.map(list -> new Tuple2<>(list.get(0), list.get(0))).isRight("an element read twice"),
        LISTS.map(list -> new Tuple2<>(list, list.get(0))).isRight("a list and its element"),
        LISTS.map(list -> new Tuple2<>(list, new ArrayList<>(list))).isRight("a list and its copy"),
        LISTS
            .flatMap(list -> Stream.of(1, 2).map(i -> list.get(0)).iterator())
            .isRight("an element in two rows"),
        groupsOf(BEANS)
            .flatMap(
                g -> {
                  List<Bean> out = new ArrayList<>();
                  for (int i = 0; i < 2; i++) {
                    g.forEach(out::add);
                  }
                  return out.iterator();
                })
            .isRight("a group read twice"),
        groupsOf(BEANS)
            .map(
                g -> {
                  Bean min = null;
                  Bean max = null;
                  for (Bean b : g) {
                    min = min == null || b.count < min.count ? b : min;
                    max = max == null || b.count > max.count ? b : max;
                  }
                  return new Tuple2<>(min, max);
                })
            .isRight("two loop variables"),
        BEANS
            .map(
                b -> {
                  Bean last = new Bean("", 0, 0);
                  int sum = 0;
                  for (int i = 0; i < 3; i++) {
                    b.count++;
                    sum += last.count;
                    last = b;
                  }
                  return sum;
                })
            .isRight("a write to what a loop variable took"),
        BEANS
            .map(
                b -> {
                  Bean current = b;
                  int sum = 0;
                  for (int i = 0; i < 3; i++) {
                    b.count++;
                    sum += current.count;
                    current = i == 1 ? new Bean("", 0, 0) : current;
                  }
                  return sum;
                })
            .isRight("a write to what a loop variable starts with"),
        BEANS
            .map(
                b -> {
                  List<Bean> out = new ArrayList<>();
                  Bean held = b;
                  for (int i = 0; i < 4; i++) {
                    if (i % 2 == 1) {
                      out.add(held);
                    }
                    held = i % 2 == 0 ? b : new Bean("", 0, 0);
                  }
                  return out;
                })
            .isRight("a loop variable that is given one object again"),
        INTS.flatMap(
                i -> {
                  List<Bean> out = new ArrayList<>();
                  Bean reused = new Bean("", 0, 0);
                  for (int n = 0; n < i % 3; n++) {
                    reused.count = n;
                    out.add(reused);
                  }
                  return out.iterator();
                })
            .isRight("a reused object"),
        LINES
            .reduce((a, b) -> (a + b).substring(0, a.length() + 3) + (a + "?").length())
            .onRows(4000)
            .isRight("two texts made from one growing state"),
        LINES
            .reduce((a, b) -> (b.charAt(0) == '7' ? a.substring(0, a.length() - 9) : a) + b)
            .onRows(4000)
            .isRight("a growing state that is cut"),
        LINES
            .reduce(
                (a, b) -> {
                  String longer = a + b;
                  try {
                    return longer + 1 / (b.hashCode() % 200);
                  } catch (ArithmeticException e) {
                    return a + "!";
                  }
                })
            .onRows(4000)
            .isRight("a replay after the state has grown"),
        LINES
            .aggregate(
                () -> new Tuple2<>("", ""),
                (s, line) -> new Tuple2<>(s._2() + line, s._2() + line.length()))
            .onRows(4000)
            .isRight("a text that grows from its neighbour"),
        BEANS
            .reduce(
                (a, b) -> {
                  if (b.count == 2) {
                    sentinel.count++;
                    return sentinel;
                  }
                  return a;
                })
            .leaving(() -> sentinel.count = 0)
            .isRight("a replay that returns a shared object"),
        INTS.aggregate(
                () -> {
                  List<Integer> one = new ArrayList<>();
                  return new Tuple2<>(one, one);
                },
                (both, i) -> {
                  both._1.add(i);
                  return both;
                })
            .isRight("a zero that holds one list twice"),
        INTS.aggregate(
                Tally::new,
                (list, i) -> {
                  ((List<Integer>) list).add(i);
                  return list;
                })
            .isRight("a zero of a subclass"));
  }

  @TestFactory
  List<DynamicTest> library() {
    Map<String, Object> mixed = new HashMap<>();
    for (int i = 0; i < 20; i++) {
      mixed.put("" + i, i == 19 ? (Object) "last" : i);
    }
    return List.of(
        LINES
            .map(
                s -> {
                  try {
                    return new URI(s).getPath();
                  } catch (URISyntaxException e) {
                    return "bad";
                  }
                })
            .replays(20, "a checked exception of the JDK"),
        PAIRS
            .map(t -> Objects.equals(mixed.get(t._1), mixed.get(t._1 + t._2)))
            .lowers("two nulls are equal"),
        INTS.map(i -> mixed.get("" + i)).isRight("a map with values of two classes"),
        INTS.flatMap(
                i -> {
                  List<long[]> out = new ArrayList<>();
                  out.add(new long[0]);
                  out.add(new long[] {i});
                  return out.iterator();
                })
            .isRight("a longer array after an empty one"),
        INTS.map(
                i -> {
                  List<Integer> list = new ArrayList<>(List.of(i, 1));
                  Iterator<Integer> each = list.iterator();
                  Collections.sort(list);
                  return each.next();
                })
            .isRight("a sort under an iterator"),
        INTS.map(
                i -> {
                  List<Integer> list = new ArrayList<>(List.of(i, 1));
                  return list.stream().anyMatch(list::add);
                })
            .isRight("a stream that adds to its list, and stops"),
        INTS.map(n -> sorted(n, (a, b) -> a % 3 >= b % 3 ? 1 : -1))
            .isRight("a sort by what is no order"),
        INTS.map(n -> sorted(n, (a, b) -> a - b)).isRight("a sort by a subtraction that overflows"),
        INTS.map(
                n -> {
                  int[] calls = {0};
                  sorted(n, (a, b) -> calls[0]++ < 0 ? 0 : a.compareTo(b));
                  return calls[0];
                })
            .isRight("a sort whose comparator counts its calls"),
        INTS.map(n -> sorted(n, (a, b) -> Integer.compare(a * n, b * (n + 1))))
            .isRight("a sort that weighs its two sides differently"),
        COLORS.map(c -> ((Enum<?>) c).toString()).isRight("an enum constant that overrides"),
        LINES
            .map(
                s -> {
                  int[] n = {0};
                  return Arrays.stream(s.split(","))
                      .map(f -> n[0]++)
                      .map(i -> i + n[0])
                      .collect(Collectors.toList());
                })
            .lowers("the stages of a stream interleave"),
        LINES
            .map(
                s -> {
                  int[] n = {0};
                  return Arrays.stream(s.split(",")).map(f -> n[0]++).count() + n[0];
                })
            .lowers("count skips a map"),
        LINES
            .map(
                s -> {
                  int[] n = {0};
                  Iterator<Integer> each = Arrays.stream(s.split(",")).map(f -> n[0]++).iterator();
                  return each.next() + n[0];
                })
            .lowers("a stream's iterator is lazy"),
        INTS.map(
                i ->
                    Collections.<Integer>emptyList().addAll(List.of())
                        || List.of(i).addAll(List.of()))
            .isRight("adding nothing to an immutable list"),
        INTS.map(
                i -> List.of(i).getClass().getName().equals("java.util.ImmutableCollections$ListN"))
            .isRight("the class of a list"),
        INTS.sort(
                (Comparator<Integer> & Serializable)
                    (a, b) -> {
                      Set<Integer> both = new HashSet<>();
                      both.add(a / 10);
                      both.add(b / 10);
                      int scale = 2 - both.size();
                      return Integer.compare(-a * scale, -b * scale);
                    })
            .isRight("a comparator that keeps both rows in an object"));
  }

  @TestFactory
  List<DynamicTest> sharedState() {
    Set<Integer> seen = new HashSet<>();
    Adder sharing =
        new Adder() {
          @Override
          Bean add(Bean sum) {
            return Turn.SHARED;
          }
        };
    List<Adder> adders = List.of(new Adder(), sharing);
    return List.of(
        INTS.map(
                i -> {
                  if (i % 7 == 0) {
                    counter++;
                  }
                  return counter;
                })
            .leaving(NeverWrongTest::resetCounter)
            .isRight("a field that a replay changes"),
        INTS.filter(i -> !seen.contains(i / 3) && seen.add(i / 3))
            .leaving(
                () -> {
                  int size = seen.size();
                  seen.clear();
                  return size;
                })
            .replays(7, "a set that a replay changes"),
        INTS.aggregate(
                () -> new Bean("", 0, 0), (sum, i) -> adders.get(i % 9 == 5 ? 1 : 0).add(sum))
            .leaving(() -> Turn.SHARED.count = 0)
            .isRight("a subclass that returns a shared object"),
        INTS.map(i -> i + counter, i -> counter = i % 5)
            .leaving(NeverWrongTest::resetCounter)
            .isRight("a field that the next function changes"),
        INTS.map(
                i -> {
                  if (i == 5) {
                    throw new IOException("later");
                  }
                  return i + flag;
                },
                i -> 1 / (i - 3))
            .isRight("the earlier row's exception wins"));
  }

  @TestFactory
  List<DynamicTest> enums() {
    Input<Level> levels = new Input<>(i -> Level.values()[i % 2]);
    Input<Turn> turns = new Input<>(i -> i % 9 == 5 ? Turn.SHARING : Turn.PLAIN);
    Consumer<Integer> count = Count.EACH;
    Numbered next = Numbered.NEXT;
    return List.of(
        levels.map(Level::toString).lowers("a toString that calls Enum's"),
        INTS.map(i -> i + " " + Mood.LOUD).lowers("a constant's own toString that calls Enum's"),
        INTS.map(
                i -> {
                  Set<Integer> one = new HashSet<>(List.of(i));
                  one.forEach(count);
                  return 1 / (i - 5);
                })
            .leaving(NeverWrongTest::resetCounter)
            .isRight("an enum that the JDK would call"),
        INTS.map(
                i -> {
                  Set<Numbered> one = new HashSet<>();
                  one.add(next);
                  return one.toString().length() / (i - 5);
                })
            .leaving(NeverWrongTest::resetCounter)
            .isRight("an enum that the JDK would print"),
        levels
            .map(level -> new HashSet<>(List.of(level)).toString())
            .lowers("an enum that the JDK may print"),
        turns
            .aggregate(() -> new Bean("", 0, 0), (sum, turn) -> turn.add(sum))
            .leaving(() -> Turn.SHARED.count = 0)
            .isRight("a constant's own method that returns a shared object"));
  }

  @TestFactory
  List<DynamicTest> objectsThatTheJdkShares() {
    List<Integer> none = List.of();
    Comparator<Integer> natural = Comparator.naturalOrder();
    Comparator<String> longestFirst = Comparator.comparingInt(String::length).reversed();
    Comparator<String> alias = longestFirst;
    return List.of(
        INTS.map(
                i -> (i > 3 ? Arrays.asList(i) : Collections.emptyList()) == Collections.EMPTY_LIST)
            .isRight("emptyList"),
        INTS.map(i -> List.<Integer>of() == none).isRight("List.of"),
        INTS.map(i -> Collections.emptyIterator() == Collections.emptyIterator())
            .isRight("emptyIterator"),
        INTS.map(i -> natural == Comparator.<Integer>naturalOrder()).lowers("naturalOrder"),
        INTS.map(i -> natural.reversed() == Comparator.<Integer>reverseOrder())
            .isRight("reverseOrder"),
        INTS.map(i -> alias == longestFirst).lowers("a reversed comparator, captured twice"),
        INTS.map(i -> Comparator.<Integer>reverseOrder()).isRight("a comparator as a result"),
        INTS.map(i -> Comparator.naturalOrder() instanceof Serializable)
            .isRight("the class of a comparator"),
        INTS.map(i -> Level.values() == Level.values()).isRight("an enum's values are not shared"));
  }

  @TestFactory
  List<DynamicTest> rowsOfTwoKinds() {
    return List.of(
        INTS.flatMap(i -> Stream.of(i % 2 == 0 ? new Object[] {i} : new Object[] {'c'}).iterator())
            .isRight("a stream over arrays whose elements differ in class"),
        LINES
            .flatMap(s -> Arrays.stream(s.contains("d1") ? s.split(",") : new String[1]).iterator())
            .isRight("a stream over arrays of which one holds null"),
        LINES
            .flatMap(
                s -> Arrays.stream(s.contains("d1") ? s.split(",") : new String[] {s}).iterator())
            .lowers("a stream over arrays whose elements are alike"));
  }

  @TestFactory
  List<DynamicTest> equalOnlyToItself() {
    return List.of(
        groupsOf(new Input<>(i -> new Entity(i % 9 == 0 ? null : "e" + i)))
            .map(NeverWrongTest::equalPairs)
            .isRight("an entity without an id"),
        groupsOf(new Input<>(i -> new Entity(i % 9 == 0 ? null : new UUID(0, i))))
            .map(NeverWrongTest::equalPairs)
            .isRight("an entity without a UUID"),
        groupsOf(new Input<>(i -> new Entity("e" + i % 2)))
            .map(NeverWrongTest::equalPairs)
            .lowers("entities with ids"),
        groupsOf(new Input<>(i -> new Coded(i % 9 == 0 ? null : "e" + i % 2)))
            .map(NeverWrongTest::equalPairs)
            .isRight("an entity without an id, whose equals makes an object"),
        groupsOf(new Input<>(i -> new Coded("e" + i % 2)))
            .map(NeverWrongTest::equalPairs)
            .lowers("entities with ids, whose equals makes an object"),
        groupsOf(new Input<>(Audited::new))
            .map(NeverWrongTest::equalPairs)
            .leaving(
                () -> {
                  long comparisons = Audited.COMPARISONS.sum();
                  Audited.COMPARISONS.reset();
                  return comparisons;
                })
            .isRight("an equals that counts the calls which == does not settle"),
        groupsOf(new Input<>(i -> new Reading(i % 9 == 0 ? Double.NaN : i)))
            .map(group -> Objects.equals(group.iterator().next(), group.iterator().next()))
            .isRight("NaN, where only Objects.equals takes the shortcut"));
  }

  @TestFactory
  List<DynamicTest> codeThatBreaksAContract() {
    return List.of(
        LISTS
            .map(
                list -> {
                  Iterator<Bean> rest = list.iterator();
                  int[] withMore = {0};
                  rest.forEachRemaining(bean -> withMore[0] += rest.hasNext() ? 1 : 0);
                  return withMore[0];
                })
            .isRight("an iterator that is asked from within its own forEachRemaining"),
        INTS.map(i -> new StringBuilder().append(new Masked("n" + i)).toString())
            .isRight("appending characters that toString hides"),
        INTS.map(i -> new StringBuilder(new Masked("n" + i)).toString())
            .isRight("starting from such characters"),
        INTS.map(i -> String.join(",", "a", new Masked("n" + i))).isRight("joining them"),
        INTS.map(i -> ("n" + i).contains(new Masked("n"))).isRight("looking for them"),
        INTS.map(i -> Stream.of(new Masked("n" + i)).collect(Collectors.joining()))
            .isRight("collecting them"),
        INTS.map(i -> Stream.of(new Masked("n" + i)).collect(Collectors.joining(",")))
            .isRight("collecting them with a delimiter"),
        INTS.map(i -> Pattern.compile("n").matcher(new Masked("n" + i)).find())
            .isRight("matching them"));
  }

  @TestFactory
  List<DynamicTest> nullsThatTheJdkRefuses() {
    Map<Integer, String[]> arrays = new HashMap<>(Map.of(0, new String[0]));
    Map<Integer, Enum<?>> constants = new HashMap<>(Map.of(0, Level.LOW));
    return List.of(
        INTS.map(i -> constants.get(i).equals(Level.LOW)).isRight("equals on no constant"),
        INTS.map(
                i -> {
                  Set<Integer> set = new HashSet<>();
                  set.add(null);
                  return set.retainAll(List.of(i));
                })
            .isRight("an immutable list that is asked for null"),
        INTS.map(i -> new HashSet<>(List.of(i, 1)).retainAll(List.of(i)))
            .lowers("an immutable list that is asked for a number"),
        INTS.map(i -> Arrays.asList(arrays.get(i)) != null).isRight("a list of no array"),
        INTS.map(
                i -> {
                  new ArrayList<>().forEach(null);
                  return i;
                })
            .isRight("no action for no elements"));
  }

  @TestFactory
  List<DynamicTest> initializersThatReadASetting() {
    String waits = "lowered to row; replays where it waits for a row to run the static initializer";
    return List.of(
        INTS.map(i -> i < 0 ? FromProperty.LIMIT : i.intValue())
            .explains(waits + " of " + FromProperty.class.getName() + HERE),
        INTS.map(i -> i < 0 ? FromSingleton.LIMIT : i.intValue())
            .explains(waits + " of " + FromSingleton.class.getName() + HERE));
  }

  @Test
  void aFunctionIsLoweredAgainForAnotherDisplayLocale() {
    LoweringCache cache = new LoweringCache(new Lowerer(new SparkRows()));
    List<Step> steps =
        List.of(new Step(Step.Kind.MAP, "map", row -> Locale.FRANCE.getDisplayCountry()));
    Locale display = Locale.getDefault(Locale.Category.DISPLAY);
    LoweredSteps first = cache.steps(steps, Shape.Scalar.INT);
    assertSame(first, cache.steps(steps, Shape.Scalar.INT));
    try {
      Locale.setDefault(Locale.Category.DISPLAY, Locale.forLanguageTag("eo"));
      assertNotSame(first, cache.steps(steps, Shape.Scalar.INT));
    } finally {
      Locale.setDefault(Locale.Category.DISPLAY, display);
    }
  }

  private static int equalPairs(Iterable<?> group) {
    int pairs = 0;
    for (Object a : group) {
      for (Object b : group) {
        pairs += a.equals(b) ? 1 : 0;
      }
    }
    return pairs;
  }

  private static int triangle(int n) {
    return n <= 0 ? 0 : n + triangle(n - 1);
  }

  private static Object resetCounter() {
    int last = counter;
    counter = 0;
    return last;
  }

  @SuppressWarnings("unchecked") // It is a Negate, of another loader.
  private static Function<Integer, ?> withoutClassFile()
      throws IOException, ReflectiveOperationException {
    try (InputStream file = Negate.class.getResourceAsStream("NeverWrongTest$Negate.class")) {
      return (Function<Integer, ?>)
          new Secretive().define(file.readAllBytes()).getConstructor().newInstance();
    }
  }

  private static final class Secretive extends ClassLoader {
    Secretive() {
      super(Negate.class.getClassLoader());
    }

    Class<?> define(byte[] file) {
      return defineClass(null, file, 0, file.length);
    }

    @Override
    public InputStream getResourceAsStream(String name) {
      return null;
    }
  }

  /** Public, since another loader defines it again. */
  public static final class Negate implements Function<Integer, Integer> {
    @Override
    public Integer call(Integer value) {
      return -value;
    }
  }

  private static final class Token implements Serializable {
    final int number;

    Token(int number) {
      this.number = number;
    }

    @Override
    public String toString() {
      return "#" + number;
    }
  }

  private enum Level {
    LOW,
    HIGH;

    @Override
    public String toString() {
      return "<" + super.toString() + ">";
    }
  }

  private enum Mood {
    LOUD {
      @Override
      public String toString() {
        return super.toString() + "!";
      }
    }
  }

  private static class Adder {
    Bean add(Bean sum) {
      sum.count++;
      return sum;
    }
  }

  private enum Numbered {
    NEXT;

    @Override
    public String toString() {
      return "#" + counter++;
    }
  }

  private enum Turn {
    PLAIN,
    SHARING {
      @Override
      Bean add(Bean sum) {
        return SHARED;
      }
    };

    static final Bean SHARED = new Bean("shared", 0, 0);

    Bean add(Bean sum) {
      sum.count++;
      return sum;
    }
  }

  private enum Count implements Consumer<Integer> {
    EACH;

    @Override
    public void accept(Integer element) {
      counter++;
    }
  }

  /** Compared as persistence frameworks advise. */
  private static final class Entity implements Serializable {
    Object id;

    Entity(Object id) {
      this.id = id;
    }

    @Override
    public boolean equals(Object other) {
      return this == other || (other instanceof Entity that && id != null && id.equals(that.id));
    }

    @Override
    public int hashCode() {
      return 1;
    }
  }

  private record Masked(String text) implements CharSequence {
    @Override
    public int length() {
      return text.length();
    }

    @Override
    public char charAt(int index) {
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return "***";
    }
  }

  private static final class Coded implements Serializable {
    String code;

    Coded(String code) {
      this.code = code;
    }

    @Override
    public boolean equals(Object other) {
      return this == other
          || (other instanceof Coded that
              && String.format("%9s", code).equals(String.format("%9s", that.code))
              && code != null);
    }

    @Override
    public int hashCode() {
      return 1;
    }
  }

  private static final class Audited implements Serializable {
    static final LongAccumulator COMPARISONS = new LongAccumulator();
    int id;

    Audited(int id) {
      this.id = id;
    }

    @Override
    public boolean equals(Object other) {
      if (this == other) {
        return true;
      }
      COMPARISONS.add(1);
      return other instanceof Audited that && id == that.id;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  private static final class Reading implements Serializable {
    double value;

    Reading(double value) {
      this.value = value;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Reading that && value == that.value;
    }

    @Override
    public int hashCode() {
      return (int) value;
    }
  }

  private static final class Settings {
    static final Settings INSTANCE = new Settings();

    int limit;
  }

  private static final class FromProperty {
    static final int LIMIT = Integer.getInteger("limit", 0);
  }

  private static final class FromSingleton {
    static final int LIMIT = Settings.INSTANCE.limit;
  }

  private static final class Tally extends ArrayList<Integer> {
    @Override
    public boolean add(Integer value) {
      return super.add(-value);
    }
  }

  private static List<Integer> sorted(int size, Comparator<Integer> order) {
    List<Integer> list = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      list.add(i * 1_000_000_007);
    }
    list.sort(order);
    return list;
  }
}
