package dev.chert.vector.function;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chert.memory.Raw;
import dev.chert.vector.program.Frames;
import dev.chert.vector.program.Unusual;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class NumberFunctionsTest extends FunctionFixture {
  private static final List<String> ODD =
      List.of(
          "",
          "-",
          "+",
          ".",
          "e",
          "E-",
          " ",
          "/",
          ":",
          "٣",
          "d",
          "f",
          "0x",
          "p",
          "NaN",
          "Infinity",
          "\0",
          "_",
          "e400",
          "e-400",
          "e99999999999",
          "º");

  @Test
  void parsing() {
    for (int round = 0; round < 60_000; round++) {
      Text a = placed(number());
      String x = a.string();
      same(x, () -> Integer.parseInt(x), () -> NumberText.parseInt(a.at(), a.size()));
      same(x, () -> Long.parseLong(x), () -> NumberText.parseLong(a.at(), a.size()));
      same(x, () -> Double.parseDouble(x), () -> NumberText.parseDouble(a.at(), a.size()));
    }
  }

  @Test
  void printing() {
    for (int round = 0; round < 20_000; round++) {
      long number = integer();
      char letter = (char) random.nextInt(round % 2 == 0 ? 0x100 : Character.MIN_SURROGATE);
      same(number, () -> Long.toString(number), () -> result(NumberText.ofLong(frame, number)));
      same(letter, () -> String.valueOf(letter), () -> result(NumberText.ofChar(frame, letter)));
    }
  }

  @Test
  void aListGrowsWithoutTouchingItsNeighbour() {
    for (int count : List.of(0, 1, 15, 16, 17, 35, 1000)) {
      Frames.startBatch(frame);
      long[] expected = LongStream.generate(this::integer).limit(count).toArray();
      long list = 0;
      int capacity = 0;
      long neighbour = 0;
      for (int i = 0; i < count; i++) {
        list = ListFunctions.writable(frame, list, i, capacity, i + 1, 8);
        capacity = frame.length;
        assertTrue(capacity > i);
        neighbour = ListFunctions.zeros(frame, 3, 4);
        Raw.putLong(list + 8L * i, expected[i]);
        assertEquals(0, Raw.getLong(neighbour) | Raw.getInt(neighbour + 8));
      }
      long[] actual = new long[count];
      Raw.copyToArray(list, actual, 8L * count);
      assertArrayEquals(expected, actual);
    }
    assertThrows(Unusual.class, () -> ListFunctions.zeros(frame, -1, 8));
    assertThrows(Unusual.class, () -> ListFunctions.zeros(frame, Integer.MAX_VALUE, 8));
  }

  @Test
  void sorting() {
    for (int count : List.of(0, 1, 2, 50)) {
      long[] longs = LongStream.generate(this::integer).limit(count).toArray();
      int[] ints = Arrays.stream(longs).mapToInt(each -> (int) each).toArray();
      double[] doubles = Arrays.stream(longs).mapToDouble(Double::longBitsToDouble).toArray();
      long list = ListFunctions.zeros(frame, count, 8);

      Raw.copyFromArray(longs, list, 8L * count);
      ListFunctions.sortLongs(list, count);
      Arrays.sort(longs);
      assertArrayEquals(longs, read(list, new long[count], 8 * count));

      Raw.copyFromArray(ints, list, 4L * count);
      ListFunctions.sortInts(list, count);
      Arrays.sort(ints);
      assertArrayEquals(ints, read(list, new int[count], 4 * count));

      Raw.copyFromArray(doubles, list, 8L * count);
      ListFunctions.sortDoubles(list, count);
      Arrays.sort(doubles);
      assertArrayEquals(doubles, read(list, new double[count], 8 * count));
    }
  }

  private static <T> T read(long list, T array, int bytes) {
    Raw.copyToArray(list, array, bytes);
    return array;
  }

  private String number() {
    double real = random.nextGaussian() * Math.pow(10, random.nextInt(30) - 10);
    StringBuilder text =
        new StringBuilder(
            switch (random.nextInt(6)) {
              case 0 -> Long.toString(integer());
              case 1 -> Double.toString(Double.longBitsToDouble(random.nextLong()));
              case 2 ->
                  new BigDecimal(real).add(new BigDecimal(Math.ulp(real) / 2)).toPlainString();
              case 3 -> digits(random.nextInt(22));
              default -> digits(random.nextInt(10)) + "." + digits(random.nextInt(10));
            });
    text.insert(0, oneOf(List.of("", "", "", "-", "+")));
    while (random.nextInt(4) == 0) {
      int[] places = {0, text.length(), random.nextInt(text.length() + 1)};
      text.insert(places[random.nextInt(3)], oneOf(ODD));
    }
    return text.toString();
  }

  private String digits(int count) {
    StringBuilder digits = new StringBuilder();
    String alphabet = oneOf(List.of("0123456789", "09", "0"));
    random.ints(count, 0, alphabet.length()).forEach(i -> digits.append(alphabet.charAt(i)));
    return digits.toString();
  }
}
