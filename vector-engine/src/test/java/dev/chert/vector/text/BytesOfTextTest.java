package dev.chert.vector.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chert.vector.KernelFixture;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class BytesOfTextTest extends KernelFixture {
  private static final List<Integer> EDGES =
      List.of(
          0, 1, 13, 14, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0,
          0xED, 0xEF, 0xF0, 0xF4, 0xF5, 0xFF);

  @Test
  void matchersAgreeWithALoop() {
    for (int round = 0; round < 20_000; round++) {
      byte[] bytes = edgeBytes(ByteMatcher.WIDTH);
      byte value = oneOf(EDGES).byteValue();
      byte limit = (byte) (value & 0x7F);
      int equal = 0;
      int below = 0;
      for (int i = 0; i < bytes.length; i++) {
        equal |= bytes[i] == value ? 1 << i : 0;
        below |= bytes[i] < limit ? 1 << i : 0;
      }
      long address = place(bytes);
      for (ByteMatcher matcher : List.of(new SwarMatcher(), ByteMatcher.BEST)) {
        assertEquals(equal, matcher.equalTo(address, value));
        assertEquals(below, matcher.below(address, limit));
      }
    }
  }

  @Test
  void wellFormedIsWhatTheJdkDecodesWithoutLoss() {
    for (int round = 0; round < 50_000; round++) {
      byte[] bytes = edgeBytes(random.nextInt(5));
      assertEquals(
          Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8)),
          Utf8.isWellFormed(place(bytes), bytes.length),
          () -> Arrays.toString(bytes));
    }
  }

  @Test
  void charactersAreCountedAndReadAsStringDoes() {
    for (int round = 0; round < 3000; round++) {
      String text = text();
      byte[] bytes = text.getBytes(UTF_8);
      long address = place(bytes);
      assertEquals(true, Utf8.isWellFormed(address, bytes.length));
      assertEquals(text.length(), Utf8.charCount(address, bytes.length));
      StringBuilder read = new StringBuilder();
      for (int at = 0; at < bytes.length; at += Utf8.width(bytes[at])) {
        read.appendCodePoint(Utf8.codePointAt(address + at));
      }
      assertEquals(text, read.toString());
    }
  }

  @Test
  void loneSurrogatesCannotBeEncoded() {
    for (int round = 0; round < 3000; round++) {
      StringBuilder letters = new StringBuilder();
      random.ints(random.nextInt(5), 0, 4).forEach(i -> letters.append("?a😀".charAt(i)));
      String text = letters.toString();
      boolean survives = UTF_8.newEncoder().canEncode(text);
      assertEquals(survives, Utf8.canEncode(text));
      assertArrayEquals(survives ? text.getBytes(UTF_8) : null, Utf8.encode(text));
    }
  }

  private byte[] edgeBytes(int count) {
    byte[] bytes = new byte[count];
    for (int i = 0; i < count; i++) {
      bytes[i] = oneOf(EDGES).byteValue();
    }
    return bytes;
  }
}
