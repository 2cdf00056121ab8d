package dev.chert.vector.hash;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chert.vector.KernelFixture;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Lane;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class KeyTableTest extends KernelFixture {
  @Test
  void idsAreThoseOfFirstAppearance() {
    for (int round = 0; round < 150; round++) {
      List<Lane> lanes = lanes();
      check(lanes, rows(lanes, oneOf(List.of(0, 1, 33, 300, 3000))), false);
    }
  }

  @Test
  void keysThatAllCollideAreToldApart() {
    for (int round = 0; round < 60; round++) {
      List<Lane> lanes = lanes();
      check(lanes, rows(lanes, 300), true);
    }
  }

  /** So many that the table outgrows the cache, and that some keys share all 32 bits of a hash. */
  @Test
  void manyKeys() {
    List<List<Object>> rows =
        LongStream.generate(() -> random.nextInt(400_000) * 0x1234567_00000001L)
            .limit(400_000)
            .mapToObj(List::<Object>of)
            .toList();
    check(List.of(Lane.LONG), rows, false);
  }

  private void check(List<Lane> lanes, List<List<Object>> rows, boolean constantHash) {
    Map<List<Object>, Integer> expected = new LinkedHashMap<>();
    rows.forEach(row -> expected.putIfAbsent(row, expected.size()));
    Batch all = batchOf(lanes, rows);
    Ints ids = new Ints(region, 700);
    try (KeyTable table = new KeyTable(region, lanes, constantHash)) {
      List<Integer> assigned = new ArrayList<>();
      while (assigned.size() < rows.size()) {
        int size = Math.min(rows.size() - assigned.size(), oneOf(List.of(1, 2, 7, 64, 700)));
        if (size == 1) {
          assigned.add(table.assign(all, assigned.size()));
        } else {
          table.assign(all.slice(assigned.size(), size), ids);
          assigned.addAll(listOf(ids, size));
        }
      }
      assertEquals(rows.stream().map(expected::get).toList(), assigned);
      assertEquals(List.copyOf(expected.keySet()), rowsOf(table.keys()));
    }
  }
}
