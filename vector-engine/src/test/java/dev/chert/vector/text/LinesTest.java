package dev.chert.vector.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chert.memory.Region;
import dev.chert.vector.KernelFixture;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Lane;
import dev.chert.vector.column.Views;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A file is written here as a String with one character for each byte. */
class LinesTest extends KernelFixture {
  private static final String MARK = "\u00ef\u00bb\u00bf";
  private static final Pattern LINE = Pattern.compile("(?s)(?=.)([^\r\n]*+)(\r\n|\r|\n|\\z)");
  private static final List<String> PIECES =
      List.of(
          "\n",
          "\n",
          "\r",
          "\r\n",
          "a",
          "\t",
          "\0",
          MARK,
          "\u00c3\u00a9",
          "\u00c3",
          "\u00ff",
          "\u00ed\u00a0\u0080",
          "thirteen long",
          "a line that is longer than a vector");

  @Test
  void everySplitGetsItsOwnLines() throws IOException {
    for (int round = 0; round < 400; round++) {
      String file = (round % 4 == 0 ? MARK : "") + pieces(random.nextInt(12));
      for (int cut = 1; cut <= file.length(); cut++) {
        int most = oneOf(List.of(1, 2, 5, 33, 1000));
        check(file, 0, cut, most);
        check(file, cut, cut + 1 + random.nextInt(file.length() - cut + 1), most);
      }
      check(file, 0, Long.MAX_VALUE, 3);
    }
  }

  @Test
  void linesMayCrossBlocksAndOutgrowThem() throws IOException {
    for (int round = 0; round < 6; round++) {
      String file = pieces(50_000) + "x".repeat(round * 150_000) + pieces(20_000);
      int cut = 1 + random.nextInt(file.length() - 1);
      int most = round % 2 == 0 ? Integer.MAX_VALUE : 50_000;
      check(file, 0, cut, most);
      check(file, cut, file.length(), most);
      check(file, cut, cut + 10, most);
    }
  }

  @Test
  void writtenLinesArriveWholeAndInOrder() throws IOException {
    Trickle channel = new Trickle(new byte[0], 70_000);
    LineWriter writer = new LineWriter(region, channel);
    StringBuilder expected = new StringBuilder();
    for (int round = 0; round < 20_000; round++) {
      String line = round % 1000 < 2 ? "x".repeat((256 << 10) - 2 + random.nextInt(4)) : text();
      if (random.nextBoolean()) {
        writer.write(batchOf(List.of(Lane.BYTES), List.of(List.of(line))).column(0), 1);
      } else {
        line += round % 7 == 0 ? "\ud800" : "";
        writer.write(line);
      }
      expected.append(line).append('\n');
    }
    writer.flush();
    assertArrayEquals(expected.toString().getBytes(UTF_8), channel.written.toByteArray());
  }

  private String pieces(int count) {
    StringBuilder file = new StringBuilder();
    for (int i = 0; i < count; i++) {
      file.append(oneOf(PIECES));
    }
    return file.toString();
  }

  private void check(String file, int start, long end, int mostPerRead) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Region own = region.nested()) {
      Trickle channel = new Trickle(file.substring(start).getBytes(ISO_8859_1), mostPerRead);
      LineReader reader = new LineReader(own, channel, start, end, oneOf(List.of(1, 3, 2048)));
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        for (int row = 0; row < batch.size(); row++) {
          long view = batch.column(0).skip(row).address();
          assertTrue(Utf8.isWellFormed(Views.address(view), Views.length(view)));
          lines.add(textAt(Views.address(view), Views.length(view)));
        }
      }
    }
    assertEquals(linesOf(file, start, end), lines, () -> "from " + start + " to " + end);
  }

  private static List<String> linesOf(String file, int start, long end) {
    List<String> lines = new ArrayList<>();
    for (Matcher line = LINE.matcher(file); line.find() && line.start() <= end; ) {
      if ((start == 0 || line.start() > start) && !file.equals(MARK)) {
        int mark = line.start() == 0 && file.startsWith(MARK) ? MARK.length() : 0;
        lines.add(new String(line.group(1).substring(mark).getBytes(ISO_8859_1), UTF_8));
      }
    }
    return lines;
  }

  /** Moves fewer bytes than it is asked to. */
  private final class Trickle implements ByteChannel {
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();
    private final ByteBuffer unread;
    private final int most;

    Trickle(byte[] content, int most) {
      this.unread = ByteBuffer.wrap(content);
      this.most = most;
    }

    @Override
    public int read(ByteBuffer target) {
      byte[] bytes = take(unread, target.remaining());
      target.put(bytes);
      return bytes.length == 0 && !unread.hasRemaining() ? -1 : bytes.length;
    }

    @Override
    public int write(ByteBuffer source) {
      byte[] bytes = take(source, most);
      written.writeBytes(bytes);
      return bytes.length;
    }

    private byte[] take(ByteBuffer source, int room) {
      int count = Math.min(1 + random.nextInt(most), Math.min(room, source.remaining()));
      byte[] bytes = new byte[count];
      source.get(bytes);
      return bytes;
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {}
  }
}
