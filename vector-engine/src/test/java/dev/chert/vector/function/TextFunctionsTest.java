package dev.chert.vector.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chert.memory.Raw;
import dev.chert.vector.column.ListLayout;
import dev.chert.vector.program.Frames;
import dev.chert.vector.program.Unusual;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextFunctionsTest extends FunctionFixture {
  private static final List<String> CLASSES =
      List.of("\\s", "\\W", "\\w", "[^a-z]", "[, ]", "\\p{L}", "\\P{L}", "[é日]", "\\d", "a");

  @Test
  void searching() {
    forPairs(
        (a, b) -> {
          String x = a.string();
          String y = b.string();
          same(
              List.of(x, y),
              () ->
                  List.of(
                      x.equals(y),
                      x.equalsIgnoreCase(y),
                      x.compareTo(y),
                      y.compareTo(x),
                      x.hashCode(),
                      x.startsWith(y),
                      x.endsWith(y),
                      x.contains(y)),
              () ->
                  List.of(
                      TextSearch.equals(a.at(), a.size(), b.at(), b.size()),
                      TextSearch.equalsIgnoreCase(a.at(), a.size(), b.at(), b.size()),
                      TextSearch.compareTo(a.at(), a.size(), b.at(), b.size()),
                      TextSearch.compareTo(b.at(), b.size(), a.at(), a.size()),
                      TextSearch.hashCode(a.at(), a.size()),
                      TextSearch.startsWith(a.at(), a.size(), b.at(), b.size()),
                      TextSearch.endsWith(a.at(), a.size(), b.at(), b.size()),
                      TextSearch.contains(a.at(), a.size(), b.at(), b.size())));
        });
  }

  @Test
  void indexes() {
    forPairs(
        (a, b) -> {
          String x = a.string();
          int from = indexInto(x);
          int to = indexInto(x);
          int letter = oneOf(List.<Integer>of(-1, 0, 44, 97, 0xE9, 0xD83D, 0x1F600, 0x161));
          Object input = List.of(x, b.string(), from, to, letter);
          same(
              input,
              () ->
                  List.of(
                      x.length(),
                      x.indexOf(letter, from),
                      x.indexOf(b.string(), from),
                      x.lastIndexOf(letter),
                      x.lastIndexOf(b.string())),
              () ->
                  List.of(
                      TextIndexes.length(frame, a.at(), a.size()),
                      TextIndexes.indexOfChar(frame, a.at(), a.size(), letter, from),
                      TextIndexes.indexOfText(frame, a.at(), a.size(), b.at(), b.size(), from),
                      TextIndexes.lastIndexOfChar(frame, a.at(), a.size(), letter),
                      TextIndexes.lastIndexOfText(frame, a.at(), a.size(), b.at(), b.size())));
          same(input, () -> x.charAt(to), () -> TextIndexes.charAt(frame, a.at(), a.size(), to));
          same(
              input,
              () -> x.substring(from),
              () -> result(TextIndexes.suffix(frame, a.at(), a.size(), from)));
          same(
              input,
              () -> x.substring(from, to),
              () -> result(TextIndexes.substring(frame, a.at(), a.size(), from, to)));
        });
  }

  /** More texts than are remembered, of which some begin at one address. */
  @Test
  void indexesHoldWhateverTheRowHasAskedBefore() {
    int answered = 0;
    for (int row = 0; row < 2_000; row++) {
      Frames.startBatch(frame);
      List<Text> texts = new ArrayList<>();
      for (int i = random.nextInt(6); i >= 0; i--) {
        String start = text();
        Text whole = placed(start + text());
        texts.add(whole);
        texts.add(new Text(start, whole.at(), start.getBytes(UTF_8).length));
      }
      for (int question = 0; question < 30; question++) {
        Text a = oneOf(texts);
        String x = a.string();
        int from = random.nextInt(x.length() + 1);
        if (from == x.length() || !Character.isLowSurrogate(x.charAt(from))) {
          try {
            assertEquals(
                x.substring(from), result(TextIndexes.suffix(frame, a.at(), a.size(), from)));
            assertEquals(
                x.indexOf('a', from), TextIndexes.indexOfChar(frame, a.at(), a.size(), 'a', from));
            assertEquals(x.length(), TextIndexes.length(frame, a.at(), a.size()));
            answered++;
          } catch (Unusual jumpedTooMuch) {
            break;
          }
        }
      }
    }
    assertTrue(answered > 40_000, "answered " + answered);
  }

  /** Walking from the start each time would give up the row. */
  @Test
  void loopsOverLongTextsWalkEachOnce() {
    Text a = placed("\u00e9a\u65e5".repeat(2_000));
    Text b = placed("b\u044f\u044e".repeat(2_000));
    int length = a.string().length();
    Frames.startBatch(frame);
    for (int i = 0; i < length; i++) {
      int back = length - 1 - i;
      assertEquals(a.string().charAt(i), TextIndexes.charAt(frame, a.at(), a.size(), i));
      assertEquals(b.string().charAt(back), TextIndexes.charAt(frame, b.at(), b.size(), back));
    }
    assertThrows(
        Unusual.class,
        () ->
            IntStream.range(0, length)
                .forEach(
                    i -> TextIndexes.charAt(frame, a.at(), a.size(), (1 + i % 2) * length / 3)));
  }

  @Test
  void halfOfAPairIsLeftToJava() {
    Text a = placed("a😀b");
    assertThrows(Unusual.class, () -> TextIndexes.charAt(frame, a.at(), a.size(), 2));
    assertThrows(Unusual.class, () -> TextIndexes.suffix(frame, a.at(), a.size(), 2));
    assertThrows(Unusual.class, () -> TextIndexes.substring(frame, a.at(), a.size(), 0, 2));
    assertThrows(Unusual.class, () -> NumberText.ofChar(frame, '\ud83d'));
    assertThrows(Unusual.class, () -> ObjectFunctions.encode(frame, "a\ude00"));
  }

  @Test
  void edits() {
    forPairs(
        (a, b) -> {
          String x = a.string();
          if (b.size() == 0 && x.codePointCount(0, x.length()) < x.length()) {
            return; // Replacing "" would cut the surrogate pairs in two.
          }
          Text c = placed(oneOf(List.of("", "-", "é", "seventeen letters")));
          Locale locale = Locale.forLanguageTag(oneOf(List.of("en", "tr", "az", "lt")));
          same(
              List.of(x, b.string(), c.string(), locale),
              () ->
                  List.of(
                      x,
                      x.trim(),
                      x.toLowerCase(locale),
                      x.toUpperCase(locale),
                      x.replace(b.string(), c.string())),
              () ->
                  List.of(
                      result(ObjectFunctions.encode(frame, x)),
                      result(TextEdits.trim(frame, a.at(), a.size())),
                      result(TextEdits.toLowerCase(frame, a.at(), a.size(), locale)),
                      result(TextEdits.toUpperCase(frame, a.at(), a.size(), locale)),
                      result(
                          TextEdits.replace(
                              frame, a.at(), a.size(), b.at(), b.size(), c.at(), c.size()))));
        });
  }

  @Test
  void joiningLeavesEarlierTextsAsTheyWere() {
    for (int round = 0; round < 500; round++) {
      List<Text> texts = new ArrayList<>(List.of(placed(text()), placed(text())));
      Frames.startBatch(frame);
      for (int i = 0; i < 6; i++) {
        Text a = random.nextBoolean() ? texts.get(texts.size() - 1) : oneOf(texts);
        Text b = oneOf(texts);
        long both = TextEdits.concat(frame, a.at(), a.size(), b.at(), b.size());
        texts.add(new Text(a.string() + b.string(), both, frame.length));
      }
      texts.forEach(text -> assertEquals(text.string(), textAt(text.at(), text.size())));
    }
  }

  @Test
  void buildersThatTakeTurnsGrowInPlace() {
    Frames.startBatch(frame);
    Text[] builders = {placed(""), placed("")};
    List<Text> earlier = new ArrayList<>();
    // Copying at each step would run out of the frame's memory.
    for (int i = 0; i < 2_000; i++) {
      Text a = builders[i % 2];
      Text b = placed(i % 7 == 0 ? "\u00e9\ud83d\ude00" : "," + i);
      long both = TextEdits.concat(frame, a.at(), a.size(), b.at(), b.size());
      builders[i % 2] = new Text(a.string() + b.string(), both, frame.length);
      assertEquals(a.string().length(), TextIndexes.length(frame, a.at(), a.size()));
      assertEquals(
          builders[i % 2].string().length(), TextIndexes.length(frame, both, a.size() + b.size()));
      earlier.add(a);
    }
    Text old = earlier.get(1_990);
    Text other = placed("!");
    assertEquals(
        old.string() + "!",
        result(TextEdits.concat(frame, old.at(), old.size(), other.at(), other.size())));
    earlier.forEach(text -> assertEquals(text.string(), textAt(text.at(), text.size())));
  }

  @Test
  void splittingAtLiterals() {
    forPairs(
        (a, b) -> {
          int limit = random.nextInt(6) - 2;
          Object input = List.of(a.string(), b.string(), limit);
          same(
              input,
              () -> List.of(a.string().split(",", limit)),
              () -> pieces(Splits.atByte(frame, a.at(), a.size(), (byte) ',', limit)));
          if (b.size() > 0) {
            same(
                input,
                () -> List.of(a.string().split(Pattern.quote(b.string()), limit)),
                () -> pieces(Splits.atText(frame, a.at(), a.size(), b.at(), b.size(), limit)));
          }
        });
  }

  @Test
  void splittingAndReplacingAtClasses() {
    for (int round = 0; round < 4000; round++) {
      String one = oneOf(CLASSES);
      boolean runs = random.nextBoolean();
      Pattern pattern = Pattern.compile(runs ? one + "+" : one);
      CharClass letters = new CharClass(Pattern.compile(one), runs);
      // Whether a class matches half of a pair depends on the JDK, and such a row is given up.
      Text a = placed(one.equals("\\P{L}") ? text().replaceAll("[^\0-\uffff]", "") : text());
      Text with = placed(oneOf(List.of("", "_", "日本")));
      int limit = random.nextInt(6) - 2;
      List<String> pieces = List.of(pattern.split(a.string(), limit));
      same(
          List.of(a.string(), pattern, limit),
          () -> List.of(pieces, pieces, pattern.matcher(a.string()).replaceAll(with.string())),
          () ->
              List.of(
                  pieces(Splits.atClass(frame, a.at(), a.size(), letters, limit)),
                  pieces(Splits.atPattern(frame, a.at(), a.size(), pattern, limit)),
                  result(
                      TextEdits.replaceAll(
                          frame, a.at(), a.size(), letters, with.at(), with.size()))));
    }
  }

  private void forPairs(BiConsumer<Text, Text> check) {
    for (int round = 0; round < 10_000; round++) {
      Text text = placed(text());
      check.accept(text, partOf(text));
    }
  }

  /** Sometimes out of range, and never inside a surrogate pair. */
  private int indexInto(String text) {
    int index = random.nextInt(text.length() + 4) - 1;
    boolean splits =
        index > 0 && index < text.length() && Character.isLowSurrogate(text.charAt(index));
    return splits ? index - 1 : index;
  }

  private List<String> pieces(long list) {
    List<String> pieces = new ArrayList<>();
    for (long i = 0; i < frame.length; i++) {
      long cell = list + i * ListLayout.BYTES_WIDTH;
      pieces.add(textAt(Raw.getLong(cell), Raw.getInt(cell + 8)));
    }
    return pieces;
  }
}
