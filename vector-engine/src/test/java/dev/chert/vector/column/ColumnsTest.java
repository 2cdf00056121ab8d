package dev.chert.vector.column;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chert.memory.Raw;
import dev.chert.vector.KernelFixture;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ColumnsTest extends KernelFixture {
  @Test
  void bucketsKeepTheOrderOfRows() {
    for (int round = 0; round < 200; round++) {
      int size = oneOf(List.of(0, 1, 2, 63, 500));
      int count = oneOf(List.of(1, 2, 62, 63, 64, 1000));
      Ints bucketOfRow = new Ints(region, size);
      IntStream.range(0, size).forEach(row -> bucketOfRow.set(row, random.nextInt(count)));
      List<Integer> given = listOf(bucketOfRow, size);
      try (Buckets buckets = new Buckets(region, bucketOfRow, size, count)) {
        assertEquals(
            IntStream.range(0, size).boxed().sorted(Comparator.comparing(given::get)).toList(),
            listOf(buckets.rows(), size));
        int bucket = random.nextInt(count);
        assertEquals(given.stream().filter(each -> each < bucket).count(), buckets.start(bucket));
        assertEquals(given.stream().filter(each -> each == bucket).count(), buckets.size(bucket));
        assertEquals(size, buckets.start(count));
      }
    }
  }

  @Test
  void aPackedListCanBeMovedAndPackedAgain() {
    for (int round = 0; round < 400; round++) {
      List<Lane> lanes = lanes();
      List<List<Object>> rows = rows(lanes, 40);
      int from = random.nextInt(rows.size());
      int count = random.nextInt(rows.size() - from + 1);
      ListLayout layout = new ListLayout(lanes);
      Batch batch = batchOf(lanes, rows);
      int size = (int) layout.packedSize(batch, from, count);
      long first = place(new byte[size]);
      layout.pack(batch, from, count, first);

      long moved = place(Bytes.toArray(first, size));
      Raw.zero(first, size);
      assertEquals(size, layout.packedSize(moved + ListLayout.HEADER, count));
      layout.pack(moved + ListLayout.HEADER, count, moved, first);
      Raw.zero(moved, size);

      Table unpacked = new Table(region, lanes, 1);
      layout.unpack(first, unpacked);
      assertEquals(rows.subList(from, from + count), rowsOf(unpacked.batch()));
    }
  }

  @Test
  void aTableOwnsWhatIsAddedInAnyWay() {
    for (int round = 0; round < 100; round++) {
      List<Lane> lanes = lanes();
      List<List<Object>> rows = rows(lanes, 70);
      Table source = new Table(region, lanes, 0);
      source.append(batchOf(lanes, rows));
      Ints picks = new Ints(region, 30);
      IntStream.range(0, 30).forEach(i -> picks.set(i, random.nextInt(rows.size())));

      Table table = new Table(region, lanes, 0);
      table.append(source.batch().slice(3, 20));
      table.append(source.batch(), 69);
      table.gather(source.batch(), picks, 5, 25);
      table.ownLast(25);
      source.clear();
      source.append(batchOf(lanes, rows(lanes, 70)));

      List<List<Object>> expected = new ArrayList<>(rows.subList(3, 23));
      expected.add(rows.get(69));
      listOf(picks, 30).subList(5, 30).forEach(row -> expected.add(rows.get(row)));
      assertEquals(expected, rowsOf(table.batch()));
    }
  }
}
