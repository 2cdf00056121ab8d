package dev.chert.runtime.operator;

import dev.chert.lowering.Fold;
import dev.chert.lowering.Order;
import dev.chert.lowering.Step;
import dev.chert.lowering.Unchecked;
import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Ints;
import dev.chert.vector.text.LineReader;
import java.io.IOException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds and runs a task's operators. Those that are returned do nothing until they are pulled.
 * What a user's function throws passes through as it is, checked or not.
 */
public final class Operators {
  /** For guessing a text's rows from its size. */
  private static final int BYTES_PER_LINE = 32;

  private Operators() {}

  public static Operator of(Iterator<?> rows) {
    Iterator<Rows> once = List.<Rows>of(new Rows.Boxed(rows)).iterator();
    return demand -> once.hasNext() ? once.next() : null;
  }

  /** For users' code, which may stop early and may notice anything. */
  public static Iterator<@Nullable Object> iterator(TaskScope scope, Operator input) {
    return Iterators.of(scope, input, Demand.EVERYTHING);
  }

  /** Opens each part when the one before has ended. */
  public static Operator concat(List<Supplier<Operator>> parts) {
    Iterator<Supplier<Operator>> remaining = parts.iterator();
    return new Operator() {
      private Operator current = demand -> null;

      @Override
      public @Nullable Rows next(Demand demand) {
        Rows rows = current.next(demand);
        while (rows == null && remaining.hasNext()) {
          current = remaining.next().get();
          rows = current.next(demand);
        }
        return rows;
      }
    };
  }

  /** The lines of a split, as {@link LineReader} says. The channel is closed with the task. */
  public static Operator lines(TaskScope scope, ReadableByteChannel channel, long start, long end) {
    scope.closeWithTask(channel);
    scope.meet(end == Long.MAX_VALUE ? 0 : (end - start) / BYTES_PER_LINE);
    LineReader reader = new LineReader(scope.region(), channel, start, end, scope.batchRows());
    return measured(
        scope,
        "read text",
        demand -> {
          scope.checkCancelled();
          try {
            Batch lines = reader.next();
            if (lines == null) {
              return null;
            }
            scope.meet(lines.size());
            return new Rows.Columns(Shape.Scalar.TEXT, lines);
          } catch (IOException e) {
            throw Unchecked.rethrow(e);
          }
        });
  }

  /** Neighbouring steps that are given together are fused. */
  public static Operator steps(TaskScope scope, Operator input, List<Step> steps) {
    if (steps.isEmpty()) {
      return input;
    }
    StringJoiner names = new StringJoiner(", ");
    steps.stream().limit(8).forEach(step -> names.add(step.name()));
    Report.Meter meter = scope.report().meter(names + (steps.size() > 8 ? ", ..." : ""));
    return scope.report().measured(meter, new Pipeline(scope, input, steps, meter));
  }

  public static StoredRows store(TaskScope scope, Operator input, boolean serialized) {
    return new StoredRows(
        write(scope, "cache", new SegmentWriter(scope, Router.single(), serialized), input));
  }

  public static Operator read(TaskScope scope, StoredRows rows) {
    return measured(scope, "read cache", rows.read(scope));
  }

  public static MapOutput shuffle(TaskScope scope, Operator input, Partitioning partitioning) {
    SegmentWriter writer = new SegmentWriter(scope, Router.of(scope, partitioning), true);
    return new MapOutput(
        write(scope, "write shuffle", writer, input), partitioning.partitions(), null);
  }

  /** A shuffle with a map-side combine, to be read by {@link #merge}. */
  public static MapOutput combine(
      TaskScope scope, Operator pairs, Fold fold, Partitioning partitioning) {
    Router router = Router.of(scope, partitioning);
    Report.Meter meter = scope.report().meter("combine");
    Aggregation combined = new Aggregation(scope, fold, new CombinerEquality(scope, router), meter);
    Rows.Columns result =
        scope
            .report()
            .timed(
                meter,
                () -> {
                  combined.addAll(pairs);
                  return combined.result();
                });
    meter.rows = result.batch().size();
    SegmentWriter writer = new SegmentWriter(scope, router, true);
    Ints arrivals = writer.noteArrivals(result.batch().size());
    Segments segments = write(scope, "write shuffle", writer, new Reordered(scope, result, null));
    return new MapOutput(segments, partitioning.partitions(), arrivals);
  }

  /** One partition of a shuffle, in map order and then row order. */
  public static Operator read(TaskScope scope, List<MapOutput> maps, int partition) {
    List<Supplier<Operator>> parts = new ArrayList<>();
    for (MapOutput map : maps) {
      if (map.rows(partition) > 0) {
        Operator rows = map.read(scope, partition);
        parts.add(() -> rows);
      }
    }
    return measured(scope, "read shuffle", concat(parts));
  }

  /** The reduce side of {@link #combine}. */
  public static Operator merge(TaskScope scope, List<MapOutput> maps, int partition, Fold merge) {
    List<Operator> inputs = maps.stream().map(map -> map.read(scope, partition)).toList();
    Report.Meter meter = scope.report().meter("merge");
    return blocking(
        scope,
        meter,
        demand -> {
          Aggregation merged = new Aggregation(scope, merge, ObjectKeys.Equality.EQUALS, meter);
          int[] ends = new int[maps.size()];
          for (int map = 0; map < ends.length; map++) {
            merged.addAll(inputs.get(map));
            ends[map] = merged.keys().size();
          }
          Rows.Columns result = merged.result();
          boolean isOrdered = KeyOrder.matters(merged.keys(), demand, result.shape());
          Ints order = isOrdered ? KeyOrder.ofMerge(scope, merged, maps, partition, ends) : null;
          return new Reordered(scope, result, order);
        });
  }

  /** Folds by key where all rows of a key are in the partition already. */
  public static Operator aggregate(TaskScope scope, Operator pairs, Fold fold) {
    Report.Meter meter = scope.report().meter("aggregate");
    return blocking(
        scope,
        meter,
        demand -> {
          Aggregation folded = new Aggregation(scope, fold, ObjectKeys.Equality.EQUALS, meter);
          folded.addAll(pairs);
          Rows.Columns result = folded.result();
          boolean isOrdered = KeyOrder.matters(folded.keys(), demand, result.shape());
          return new Reordered(
              scope, result, isOrdered ? KeyOrder.ofArrivals(scope, folded.keys()) : null);
        });
  }

  public static Operator groupByKey(TaskScope scope, Operator pairs) {
    return cogroup(scope, List.of(pairs));
  }

  /** Pairs of a key and a tuple of its groups. */
  public static Operator cogroup(TaskScope scope, List<Operator> pairs) {
    return blocking(
        scope, scope.report().meter("group"), demand -> new CoGroup(scope, pairs, demand));
  }

  /** Pairs of a key and a pair of values, which are Optionals on the sides that may be missing. */
  public static Operator join(TaskScope scope, Operator left, Operator right, JoinType type) {
    return blocking(
        scope, scope.report().meter("join"), demand -> new Join(scope, left, right, type, demand));
  }

  public static Operator subtractByKey(TaskScope scope, Operator left, Operator right) {
    return blocking(
        scope,
        scope.report().meter("subtract"),
        demand -> new Subtraction(scope, left, right).result(demand));
  }

  /** Stable, also when descending. */
  public static Operator sortByKey(TaskScope scope, Operator pairs, Order order) {
    return blocking(scope, scope.report().meter("sort"), demand -> sorted(scope, pairs, order));
  }

  /** The keys at these row numbers, in a shuffle that has one partition. */
  public static List<@Nullable Object> keysAt(TaskScope scope, MapOutput rows, long[] rowNumbers) {
    return Sinks.keysAt(scope, rows.read(scope, 0), rowNumbers);
  }

  public static long count(TaskScope scope, Operator input) {
    Report.Meter meter = scope.report().meter("count");
    meter.rows = 1;
    return scope.report().timed(meter, () -> Sinks.count(input));
  }

  /** Copies, as if the rows had been serialized. */
  public static List<@Nullable Object> collect(TaskScope scope, Operator input) {
    return Sinks.collect(scope, input);
  }

  /** One state; or none, if there are no rows and no zero. */
  public static List<@Nullable Object> fold(TaskScope scope, Operator input, Fold fold) {
    Report.Meter meter = scope.report().meter("fold");
    return scope.report().timed(meter, () -> Aggregation.ofAll(scope, input, fold, meter));
  }

  /** The first {@code k} rows of the order, sorted. */
  public static List<@Nullable Object> takeOrdered(
      TaskScope scope, Operator input, int k, Order order) {
    Report.Meter meter = scope.report().meter("top-k");
    List<@Nullable Object> first =
        k <= 0
            ? List.of()
            : scope.report().timed(meter, () -> new TopK(scope, k, order).select(input));
    meter.rows = first.size();
    return first;
  }

  /** Writes each row's {@code toString}. The channel stays open. */
  public static void writeLines(TaskScope scope, Operator input, WritableByteChannel out) {
    Report.Meter meter = scope.report().meter("write text");
    meter.rows = scope.report().timed(meter, () -> Sinks.writeLines(scope, input, out, meter));
  }

  private static Operator sorted(TaskScope scope, Operator pairs, Order order) {
    RowTable keys = new RowTable(scope);
    RowTable values = new RowTable(scope);
    for (Rows rows; (rows = pairs.next(Demand.OBJECTS_IN_ORDER)) != null; ) {
      Pairs.split(
          scope,
          rows,
          (keyColumns, valueColumns) -> {
            keys.append(keyColumns);
            values.append(valueColumns);
          },
          (key, value) -> {
            keys.append(key);
            values.append(value);
          });
    }
    Ints sorted = new SortKeys(scope, order).sort(keys.columns());
    return new Reordered(scope, Pairs.of(scope, keys.columns(), values.columns()), sorted);
  }

  private static Segments write(
      TaskScope scope, String name, SegmentWriter writer, Operator input) {
    Report.Meter meter = scope.report().meter(name);
    Segments segments = scope.report().timed(meter, () -> writer.writeAll(input));
    meter.rows = segments.rows();
    return segments;
  }

  private static Operator measured(TaskScope scope, String name, Operator operator) {
    return scope.report().measured(scope.report().meter(name), operator);
  }

  /** An operator that reads all its input when it is first pulled. */
  private static Operator blocking(
      TaskScope scope, Report.Meter meter, Function<Demand, Operator> readInput) {
    return scope
        .report()
        .measured(
            meter,
            new Operator() {
              private @Nullable Operator output;

              @Override
              public @Nullable Rows next(Demand demand) {
                if (output == null) {
                  output = readInput.apply(demand);
                }
                return output.next(demand);
              }
            });
  }
}
