package dev.chert.functions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import scala.Tuple2;
import scala.Tuple3;

/** Seeded values of the grammar's types, on which code is most likely to go wrong. */
final class Hostile {
  /** What a run of rows has besides odd values. Each gives the rows another shape. */
  enum Flavor {
    PLAIN,
    NULLS,
    SUBCLASSES,
    LONE_SURROGATES
  }

  private static final List<String> NUMBERS =
      List.of(
          ("0|1|-1|7|42|+5|007|-0|2147483647|2147483648|-2147483649|9223372036854775807"
                  + "|-9223372036854775808|123456789012345678901234567890|1.5|-0.0|.5|5.|1e3|1e999"
                  + "|NaN|-Infinity|0x1p3|1d|1f|1_0|--1|-|1.2.3| 1|٣|0.1234567890123456789|4.9e-324")
              .split("\\|"));

  private static final List<String> WORDS =
      List.of(
          "",
          "a",
          "b",
          "A",
          "ab",
          "title",
          "TITLE",
          "İı",
          "straße",
          "ΟΔΟΣ",
          "é",
          "日本",
          "😀",
          "a😀b",
          "\uffff",
          "\0",
          "Aa",
          "BB",
          "twelve bytes",
          "thirteen byte",
          "x".repeat(70));

  private static final List<String> SEPARATORS =
      List.of(
          ",", ",", ",", ",,", " ", " ", "  ", "::", ":", "|", ".", "é", "\t", "\n", "\r", "\f",
          "\u000b", "\u001c", "\u0085", "\u00a0", "\u2003", "\u3000");

  private static final long[] EDGES = {
    Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE, 31, 32, 64, 128, 1L << 32
  };

  private static final double[] REALS = {
    0.0, -0.0, Double.NaN, 1 / 0.0, -1 / 0.0, Double.MIN_VALUE, Double.MAX_VALUE, 0.1, 1e10, -2.5
  };

  private final Random random;
  private final Flavor flavor;

  /** Without extremes, so that proofs which depend on the data's range get their turn. */
  private final boolean isTame;

  Hostile(long seed, Flavor flavor, boolean isTame) {
    this.random = new Random(seed);
    this.flavor = flavor;
    this.isTame = isTame;
  }

  /** One value, or a tuple of several. */
  Object row(List<String> types) {
    Object[] parts = types.stream().map(this::value).toArray();
    return switch (parts.length) {
      case 1 -> parts[0];
      case 2 -> new Tuple2<>(parts[0], parts[1]);
      default -> new Tuple3<>(parts[0], parts[1], parts[2]);
    };
  }

  private Object value(String type) {
    if (Character.isUpperCase(type.charAt(0)) && has(Flavor.NULLS)) {
      return null;
    }
    return switch (type) {
      case "int", "Integer" -> (int) integer();
      case "long" -> integer();
      case "byte" -> (byte) integer();
      case "short" -> (short) integer();
      case "char" -> "aZ0 ,éİ\ud83d\uffff".charAt(random.nextInt(9));
      case "boolean" -> random.nextBoolean();
      case "double" -> real();
      case "float" -> (float) real();
      case "String" -> text();
      case "Color" -> oneOf(List.of(Subject.Color.values()));
      case "Point" -> new Subject.Point((int) integer(), real(), (String) value("String"));
      case "Pair" -> new Tuple2<>(value("String"), value("Integer"));
      case "Bean" ->
          has(Flavor.SUBCLASSES)
              ? new Subject.Doubled(text(), (int) integer(), real())
              : new Subject.Bean((String) value("String"), (int) integer(), real());
      case "Strings" -> several(() -> value("String"));
      case "Ints" -> several(() -> value("Integer"));
      case "Beans" -> several(() -> value("Bean"));
      case "Flock" -> several(() -> value("Bean")).toArray(new Subject.Bean[0]);
      case "Table" -> several(() -> value("Longs"));
      case "Words" -> several(() -> value("String")).toArray(new String[0]);
      case "Longs" -> several(this::integer).stream().mapToLong(each -> (Long) each).toArray();
      case "Doubles" -> several(this::real).stream().mapToDouble(each -> (Double) each).toArray();
      default -> throw new IllegalArgumentException(type);
    };
  }

  private boolean has(Flavor wanted) {
    return flavor == wanted && random.nextInt(5) == 0;
  }

  private long integer() {
    int kind = isTame ? 9 : random.nextInt(8);
    return kind == 0
        ? EDGES[random.nextInt(EDGES.length)]
        : kind == 1 ? random.nextLong() >> random.nextInt(64) : random.nextInt(6) - 1;
  }

  private double real() {
    return !isTame && random.nextBoolean()
        ? REALS[random.nextInt(REALS.length)]
        : (random.nextInt(9) - 3) / 4.0;
  }

  private String text() {
    StringBuilder text = new StringBuilder(has(Flavor.LONE_SURROGATES) ? "\ud83d" : "");
    String separator = oneOf(SEPARATORS);
    for (int fields = oneOf(Arrays.asList(1, 1, 1, 2, 3, 5)); fields > 0; fields--) {
      text.append(
          switch (random.nextInt(4)) {
            case 0 -> oneOf(NUMBERS);
            case 1 -> String.valueOf(random.nextInt(3));
            default -> oneOf(WORDS);
          });
      text.append(fields > 1 || random.nextInt(8) == 0 ? separator : "");
    }
    return text.toString();
  }

  private List<Object> several(Supplier<Object> element) {
    return new ArrayList<>(
        Stream.generate(element).limit(oneOf(List.of(2, 3, 3, 2, 4, 5, 1, 0))).toList());
  }

  private <T> T oneOf(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
