package dev.chert.vector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chert.memory.Budget;
import dev.chert.memory.Raw;
import dev.chert.memory.Region;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Bytes;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Lane;
import dev.chert.vector.column.Table;
import dev.chert.vector.column.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** Seeded hostile data, and the way between it and columns. A row is a list of its cells. */
public abstract class KernelFixture {
  /** Around the widths of a word, an inline view, a vector and a short copy. */
  private static final int[] LENGTHS = {
    0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 129
  };

  private static final List<String> ALPHABETS =
      List.of(
          "ab",
          "a\0",
          "a, ,",
          "aAzZ@[`{iI \t\n\r\f\u000b\u001f\u007f",
          "a,é日😀 ",
          "\u0080\u07ff\u0800\ud7ff\ue000\uffff\ud800\udc00\udbff\udfff",
          "iIıİßΣςK\u212a\u00a0\u2003_1٣");

  private static final double[] DOUBLES = {
    0.0, -0.0, 1, -1, Double.NaN, Double.MIN_VALUE, Double.MAX_VALUE, 1 / 0.0, -1 / 0.0
  };

  protected final Random random = new Random(20_240_229);
  private final Budget budget = new Budget(1L << 30);
  protected final Region region = new Region(budget);

  @AfterEach
  final void nothingOutlivesTheRegion() {
    region.close();
    assertEquals(0, budget.used());
    budget.close();
  }

  protected final <T> T oneOf(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  protected final String text() {
    int[] letters = oneOf(ALPHABETS).codePoints().toArray();
    StringBuilder text = new StringBuilder(random.nextInt(4) == 0 ? "a long common prefix" : "");
    for (int left = LENGTHS[random.nextInt(LENGTHS.length)]; left > 0; left--) {
      text.appendCodePoint(letters[random.nextInt(letters.length)]);
    }
    return text.toString();
  }

  protected final long integer() {
    long[] edges = {0, Integer.MIN_VALUE, Long.MIN_VALUE, 1L << 31};
    return random.nextBoolean()
        ? edges[random.nextInt(edges.length)] + random.nextInt(5) - 2
        : random.nextLong() >> random.nextInt(64);
  }

  protected final List<Lane> lanes() {
    List<Lane> all = List.of(Lane.INT, Lane.LONG, Lane.FLOAT, Lane.DOUBLE, Lane.BYTES, Lane.BYTES);
    return Stream.generate(() -> oneOf(all)).limit(1 + random.nextInt(3)).toList();
  }

  /** Each column draws on a pool of its own size, so that there are few ties or many. */
  protected final List<List<Object>> rows(List<Lane> lanes, int count) {
    List<List<Object>> pools = new ArrayList<>();
    for (Lane lane : lanes) {
      int size = oneOf(List.of(1, 3, 40, count + 1));
      pools.add(Stream.generate(() -> cell(lane)).limit(size).toList());
    }
    return Stream.generate(() -> pools.stream().map(this::oneOf).toList()).limit(count).toList();
  }

  /** A copy with noise on both sides, which a kernel that reads whole words has to ignore. */
  protected final long place(byte[] bytes) {
    byte[] noise = "a, 1.\n\u00e9".getBytes(UTF_8);
    int before = random.nextInt(9);
    byte[] padded = new byte[before + bytes.length + 40];
    for (int i = 0; i < padded.length; i++) {
      padded[i] = noise[random.nextInt(noise.length)];
    }
    System.arraycopy(bytes, 0, padded, before, bytes.length);
    long address = region.allocate(padded.length).address();
    Raw.copy(padded, 0, address, padded.length);
    return address + before;
  }

  protected final Batch batchOf(List<Lane> lanes, List<List<Object>> rows) {
    Table table = new Table(region, lanes, rows.size());
    for (int row = 0; row < rows.size(); row++) {
      for (int i = 0; i < lanes.size(); i++) {
        long cell = table.column(i).skip(row).address();
        Object value = rows.get(row).get(i);
        switch (lanes.get(i)) {
          case INT -> Raw.putInt(cell, (Integer) value);
          case LONG -> Raw.putLong(cell, (Long) value);
          case FLOAT -> Raw.putFloat(cell, (Float) value);
          case DOUBLE -> Raw.putDouble(cell, (Double) value);
          default -> {
            byte[] bytes = ((String) value).getBytes(UTF_8);
            long copy = table.bytes().allocate(bytes.length);
            Raw.copy(bytes, 0, copy, bytes.length);
            Views.put(cell, copy, bytes.length);
          }
        }
      }
    }
    table.setSize(rows.size());
    return table.batch();
  }

  protected static List<List<Object>> rowsOf(Batch batch) {
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < batch.size(); row++) {
      List<Object> cells = new ArrayList<>();
      for (int i = 0; i < batch.columnCount(); i++) {
        long cell = batch.column(i).skip(row).address();
        cells.add(
            switch (batch.column(i).lane()) {
              case INT -> Raw.getInt(cell);
              case LONG -> Raw.getLong(cell);
              case FLOAT -> Raw.getFloat(cell);
              case DOUBLE -> Raw.getDouble(cell);
              default -> textAt(Views.address(cell), Views.length(cell));
            });
      }
      rows.add(cells);
    }
    return rows;
  }

  protected static String textAt(long address, int length) {
    return new String(Bytes.toArray(address, length), UTF_8);
  }

  protected static List<Integer> listOf(Ints ints, int count) {
    return IntStream.range(0, count).mapToObj(ints::get).toList();
  }

  private Object cell(Lane lane) {
    double real =
        random.nextBoolean() ? DOUBLES[random.nextInt(DOUBLES.length)] : random.nextGaussian();
    return switch (lane) {
      case INT -> (int) integer();
      case LONG -> integer();
      case FLOAT -> (float) real;
      case DOUBLE -> real;
      default -> text();
    };
  }
}
