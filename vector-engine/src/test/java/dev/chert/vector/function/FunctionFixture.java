package dev.chert.vector.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chert.vector.KernelFixture;
import dev.chert.vector.program.Frame;
import dev.chert.vector.program.Frames;
import dev.chert.vector.text.Utf8;
import java.util.Locale;
import java.util.function.Supplier;

/** Compares a kernel with the method of the JDK that it stands for. */
abstract class FunctionFixture extends KernelFixture {
  /** A String, and where its bytes are. */
  record Text(String string, long at, int size) {}

  final Frame frame = Frames.withRoom(region);

  final Text placed(String string) {
    byte[] bytes = string.getBytes(UTF_8);
    return new Text(string, place(bytes), bytes.length);
  }

  /** Often a piece of the text, sometimes in another case. */
  final Text partOf(Text text) {
    int[] points = text.string.codePoints().toArray();
    int from = random.nextBoolean() ? 0 : random.nextInt(points.length + 1);
    int count = Math.min(points.length - from, random.nextBoolean() ? 999 : random.nextInt(4));
    String piece = new String(points, from, count);
    return placed(
        switch (random.nextInt(6)) {
          case 0 -> text();
          case 1 -> piece.toUpperCase(Locale.ROOT);
          default -> piece;
        });
  }

  final String result(long address) {
    assertTrue(Utf8.isWellFormed(address, frame.length));
    return textAt(address, frame.length);
  }

  /** Where Java throws the kernel has to give up the row, and nowhere else. */
  final void same(Object input, Supplier<Object> java, Supplier<Object> kernel) {
    Frames.startBatch(frame);
    Object expected;
    try {
      expected = java.get();
    } catch (RuntimeException e) {
      assertThrows(RuntimeException.class, kernel::get, input::toString);
      return;
    }
    assertEquals(expected, kernel.get(), input::toString);
  }
}
