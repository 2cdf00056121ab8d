package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Codec;
import dev.chert.memory.Region;
import dev.chert.vector.column.Ints;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** A stable sort that calls the comparator, on objects that it builds a run at a time. */
final class CalledSort {
  private record Numbered(@Nullable Object row, int number) {}

  /** The least row that a run has left, and its place among the sorted runs. */
  private record Head(@Nullable Object row, int position) {}

  private final TaskScope scope;
  private final Rows.Columns rows;
  private final Comparator<@Nullable Object> comparator;
  private final int size;

  CalledSort(TaskScope scope, Rows.Columns rows, Comparator<@Nullable Object> comparator) {
    this.scope = scope;
    this.rows = rows;
    this.comparator = comparator;
    this.size = rows.batch().size();
  }

  /** The row numbers in sorted order. */
  Ints sort(int runLength, Region region) {
    Ints runs = new Ints(region, size);
    Iterator<?> objects = Iterators.of(scope, rows);
    for (int start = 0; start < size; start += runLength) {
      Numbered[] run = new Numbered[Math.min(runLength, size - start)];
      for (int i = 0; i < run.length; i++) {
        run[i] = new Numbered(objects.next(), start + i);
      }
      Arrays.sort(run, (a, b) -> comparator.compare(a.row, b.row));
      for (int i = 0; i < run.length; i++) {
        runs.set(start + i, run[i].number);
      }
      scope.checkCancelled();
    }
    return size <= runLength ? runs : merge(runs, runLength, region);
  }

  private Ints merge(Ints runs, int runLength, Region region) {
    Codec codec = scope.codec(rows.shape());
    PriorityQueue<Head> heads =
        new PriorityQueue<>(
            (a, b) -> {
              int order = comparator.compare(a.row, b.row);
              return order != 0 ? order : Integer.compare(a.position, b.position);
            });
    for (int start = 0; start < size; start += runLength) {
      heads.add(new Head(codec.read(rows.batch(), runs.get(start)), start));
    }
    Ints sorted = new Ints(region, size);
    for (int i = 0; i < size; i++) {
      int position = heads.remove().position;
      sorted.set(i, runs.get(position++));
      if (position < size && position % runLength != 0) {
        heads.add(new Head(codec.read(rows.batch(), runs.get(position)), position));
      }
    }
    return sorted;
  }
}
