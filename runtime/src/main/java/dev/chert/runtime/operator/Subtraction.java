package dev.chert.runtime.operator;

import static java.util.Objects.requireNonNull;

import dev.chert.lowering.Order;
import dev.chert.lowering.shape.Shape;
import dev.chert.memory.Raw;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Buckets;
import dev.chert.vector.column.Ints;
import dev.chert.vector.sort.RowSort;
import dev.chert.vector.sort.SortKey;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The left pairs whose key no right pair has. */
final class Subtraction extends Grouped {
  private static final long KEPT = -1;

  private final Input left = inputs.get(0);

  /** Its values are its rows' numbers. */
  private final Input right = inputs.get(1);

  /** Stands for a key, which may be on disk. {@code rank} orders those with one hash code. */
  private record StandIn(int id, int hash, long rank) implements Comparable<StandIn> {
    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof StandIn that && id == that.id;
    }

    @Override
    public int compareTo(StandIn other) {
      return Long.compare(rank, other.rank);
    }
  }

  Subtraction(TaskScope scope) {
    super(scope, 2);
  }

  /** The right input as this needs it: each key with the number of its row. */
  static Operator numbered(TaskScope scope, Operator pairs) {
    Operator keys =
        demand -> {
          Rows rows = pairs.next(demand);
          if (rows instanceof Rows.Columns columns && Pairs.isPair(scope, columns.shape())) {
            return Pairs.keys(columns);
          }
          return rows == null
              ? null
              : new Rows.Boxed(Iterators.mapped(Iterators.of(scope, rows), scope.model()::key));
        };
    return new Numbered(scope, keys, 0, 1);
  }

  @Override
  Shape outputShape(Shape key, List<Shape> values, Demand consumer) {
    Shape pairs = Pairs.shape(scope, key, values.get(0));
    // The rows of one key all hold the same object.
    return key.hasIdentity() && consumer.sees(Demand.Aspect.IDENTITY, pairs)
        ? Shape.Special.OPAQUE
        : pairs;
  }

  @Override
  public boolean showsOriginals(int input, Shape key, List<Shape> values, Demand consumer) {
    return input == 0 && super.showsOriginals(input, key, values, consumer);
  }

  @Override
  public long rowsOf(int id) {
    return right.groups().size(id) > 0 ? 0 : left.groups().size(id);
  }

  @Override
  public Ints order(TaskScope work, KeyOrder.Summary keys) {
    return orderOfPieces(work, keys, remarks(work, keys.hashCodes(), keys.count()));
  }

  /** The first right row that has the key, and the key's rank. */
  @Override
  public Batch remarks(TaskScope work, Ints hashCodes, int count) {
    int[] ranks = ranks(work, hashCodes, count);
    return Pairs.numbers(work.region(), count, this::removingRow)
        .batch()
        .beside(Pairs.numbers(work.region(), count, id -> ranks[id]).batch());
  }

  /**
   * Spark subtracts in a {@link HashMap}. Removing from a bucket that is a tree moves other keys.
   */
  @Override
  public Ints orderOfPieces(TaskScope work, KeyOrder.Summary keys, Batch remarks) {
    long removingRows = remarks.column(0).address();
    long ranks = remarks.column(1).address();
    StandIn[] standIns = new StandIn[keys.endOfInput(0, 0)];
    Set<StandIn> table = new HashSet<>();
    for (int id = 0; id < standIns.length; id++) {
      standIns[id] = new StandIn(id, keys.hashCodes().get(id), Raw.getLong(ranks + 8L * id));
      table.add(standIns[id]);
    }
    Ints byRemoval = RowSort.sort(new SortKey(false), remarks.columns(0, 1), work.region());
    for (int i = 0; i < keys.count(); i++) {
      int id = byRemoval.get(i);
      if (id < standIns.length && Raw.getLong(removingRows + 8L * id) != KEPT) {
        table.remove(standIns[id]);
      }
    }
    Ints order = new Ints(work.region(), keys.count());
    BitSet placed = new BitSet();
    int position = 0;
    for (StandIn key : table) {
      order.set(position++, key.id);
      placed.set(key.id);
    }
    for (int id = placed.nextClearBit(0); id < keys.count(); id = placed.nextClearBit(id + 1)) {
      order.set(position++, id);
    }
    return order;
  }

  private long removingRow(int id) {
    Buckets groups = right.groups();
    if (groups.size(id) == 0) {
      return KEPT;
    }
    // The numbers are boxes in a task that keeps objects.
    int row = groups.rows().get(groups.start(id));
    return (Long)
        requireNonNull(scope.codec(right.shape()).read(right.values.table().batch(), row));
  }

  /** A tree orders keys with one hash code naturally, if they are Comparable and of one class. */
  private int[] ranks(TaskScope work, Ints hashCodes, int count) {
    int[] ranks = new int[count];
    Ints sorted = KeyOrder.sortByHashCode(work, hashCodes, 0, count);
    for (int from = 0, to; from < count; from = to) {
      to = from + 1;
      while (to < count && hashCodes.get(sorted.get(to)) == hashCodes.get(sorted.get(from))) {
        to++;
      }
      if (to - from > 1) {
        int[] tied = naturally(IntStream.range(from, to).map(sorted::get).toArray());
        for (int rank = 0; rank < tied.length; rank++) {
          ranks[tied[rank]] = rank;
        }
      }
    }
    return ranks;
  }

  private int[] naturally(int[] ids) {
    Object[] keys = IntStream.of(ids).mapToObj(this::keyOf).toArray();
    boolean haveOrder =
        Stream.of(keys)
            .allMatch(key -> key instanceof Comparable<?> && key.getClass() == keys[0].getClass());
    Comparator<@Nullable Object> natural = Order.natural("subtract").comparator();
    if (!haveOrder) {
      return ids;
    }
    try {
      return IntStream.range(0, ids.length)
          .boxed()
          .sorted((a, b) -> natural.compare(keys[a], keys[b]))
          .mapToInt(index -> ids[index])
          .toArray();
    } catch (RuntimeException notComparable) {
      return ids; // Spark compares them only in a tree, which is rare.
    }
  }

  @Override
  Operator outputInOrder(Shape shape, Ints order) {
    if (shape == Shape.Special.OPAQUE) {
      Iterator<Integer> ids =
          IntStream.range(0, keys().size()).map(order::get).filter(id -> rowsOf(id) > 0).iterator();
      return demand -> ids.hasNext() ? pairsOf(ids.next()) : null;
    }
    Ints keyIds = new Ints(scope.region(), left.values.size());
    Ints valueRows = new Ints(scope.region(), left.values.size());
    Buckets groups = left.groups();
    int count = 0;
    for (int position = 0; position < keys().size(); position++) {
      int id = order.get(position);
      for (int i = 0; i < rowsOf(id); i++, count++) {
        keyIds.set(count, id);
        valueRows.set(count, groups.rows().get(groups.start(id) + i));
      }
    }
    Operator keptKeys = new Reordered(scope, keys().distinct(), keyIds, count);
    Operator keptValues = new Reordered(scope, left.values.columns(), valueRows, count);
    return next ->
        keptKeys.next(next) instanceof Rows.Columns keyBatch
                && keptValues.next(next) instanceof Rows.Columns valueBatch
            ? Pairs.of(scope, keyBatch, valueBatch)
            : null;
  }

  private Rows pairsOf(int id) {
    scope.checkCancelled();
    Object key = keyOf(id);
    return new Rows.Boxed(
        Iterators.mapped(
            Arrays.asList(left.objectsOf(id)).iterator(), value -> scope.model().pair(key, value)));
  }
}
