package dev.chert.runtime.operator;

import dev.chert.lowering.Order;
import dev.chert.memory.Raw;
import dev.chert.memory.Region;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Lane;
import dev.chert.vector.column.Table;
import dev.chert.vector.sort.RowSort;
import dev.chert.vector.sort.SortKey;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The output of an operator that was run in pieces, in the order that one table would have given.
 * Each row is marked with where its key first came, which gives the key's rank, and is sorted by
 * that.
 */
final class PieceOrder {
  private final TaskScope scope;
  private final Keyed.Spec spec;
  private final Iterator<KeyedTable> pieces;
  private final long[] inputEnds;
  private final Demand consumer;
  private final Sorter sorter;

  /**
   * Each key's first row, hash code and remarks, until there are too many for Spark to have an
   * order.
   */
  private @Nullable Table keys;

  private long keyCount;
  private boolean hasPartners;
  private long firstRowOfNull = -1;

  PieceOrder(
      TaskScope parent,
      Keyed.Spec spec,
      Iterator<KeyedTable> pieces,
      long[] inputEnds,
      Demand consumer) {
    this.scope = parent.nested();
    this.spec = spec;
    this.pieces = pieces;
    this.inputEnds = inputEnds;
    this.consumer = consumer;
    this.sorter = new Sorter(scope, Order.natural("key order"), spec.meter());
  }

  Operator output() {
    KeyedTable first = pieces.hasNext() ? pieces.next() : null;
    if (first == null) {
      return demand -> null;
    }
    if (!consumer.sees(Demand.Aspect.ORDER, first.state().finish(first.keys(), consumer))) {
      return Operators.concat(
          List.of(
              () -> Operators.closing(first.state().output(null), first::close),
              () -> Operators.concat(this::nextOutput)));
    }
    SegmentWriter marked =
        new SegmentWriter(scope, Router.single(), SegmentWriter.Purpose.SPILL, spec.meter());
    for (KeyedTable piece = first; piece != null; piece = nextPiece()) {
      note(piece);
      // A row whose rank is known need not wait on disk.
      mark(piece, leavesAsItCame() ? rows -> sort(rows, firstRow -> firstRow) : marked::add);
      piece.close();
    }
    try (Segments rows = marked.finish()) {
      Operator sorted = sortByRank(rows.read(scope, 0));
      Operator unmarked = demand -> unmarked(sorted.next(Demand.OBJECTS_IN_ORDER));
      return Operators.closing(hasPartners ? paired(unmarked) : unmarked, scope::close);
    }
  }

  private @Nullable KeyedTable nextPiece() {
    KeyedTable piece = pieces.hasNext() ? pieces.next() : null;
    if (piece != null) {
      piece.state().finish(piece.keys(), consumer);
    }
    return piece;
  }

  private @Nullable Operator nextOutput() {
    KeyedTable piece = nextPiece();
    return piece == null ? null : Operators.closing(piece.state().output(null), piece::close);
  }

  private boolean leavesAsItCame() {
    return spec.keepsArrivalOrder() || keyCount > KeyOrder.MOST_KEYS;
  }

  private void note(KeyedTable piece) {
    int count = piece.keys().size();
    keyCount += count;
    if (leavesAsItCame()) {
      return;
    }
    try (TaskScope work = scope.nested()) {
      Ints hashCodes = piece.hashCodes();
      Batch notes =
          Pairs.numbers(work.region(), count, piece::firstRow)
              .batch()
              .beside(new Batch(count, Column.at(Lane.INT, hashCodes.address(0))))
              .beside(piece.state().remarks(work, hashCodes, count));
      keys = keys == null ? new Table(scope.region(), notes.lanes(), 0) : keys;
      keys.append(notes);
    }
    firstRowOfNull =
        piece.keys().nullId() < 0 ? firstRowOfNull : piece.firstRow(piece.keys().nullId());
  }

  private void mark(KeyedTable piece, Consumer<Rows> marked) {
    if (piece.state() instanceof Join join && join.putsOutObjects()) {
      hasPartners = true;
      marked.accept(
          new Rows.Boxed(
              join.matched(IntStream.range(0, piece.keys().size()))
                  .mapToObj(id -> scope.model().pair(piece.firstRow(id), join.partnersOf(id)))
                  .iterator()));
      return;
    }
    LongSupplier marks =
        new LongSupplier() {
          private int id = -1;
          private long left;

          @Override
          public long getAsLong() {
            while (left == 0) {
              left = piece.state().rowsOf(++id);
            }
            left--;
            return piece.firstRow(id);
          }
        };
    Operator output = piece.state().output(null);
    for (Rows rows; (rows = output.next(consumer)) != null; ) {
      if (rows instanceof Rows.Columns columns) {
        try (Region work = scope.region().nested()) {
          marked.accept(
              Pairs.of(
                  scope,
                  Pairs.numbers(work, columns.batch().size(), row -> marks.getAsLong()),
                  columns));
        }
      } else {
        marked.accept(
            new Rows.Boxed(
                Iterators.mapped(
                    Iterators.of(scope, rows), row -> scope.model().pair(marks.getAsLong(), row))));
      }
    }
  }

  private Operator sortByRank(Operator marked) {
    LongUnaryOperator rank = keys == null || leavesAsItCame() ? firstRow -> firstRow : ranks(keys);
    if (keys != null) {
      keys.close();
    }
    for (Rows rows; (rows = marked.next(Demand.OBJECTS_IN_ORDER)) != null; ) {
      sort(rows, rank);
    }
    return sorter.finish();
  }

  private void sort(Rows marked, LongUnaryOperator rank) {
    Pairs.split(
        scope,
        marked,
        (marks, values) -> {
          long firstRows = marks.batch().column(0).address();
          try (Region work = scope.region().nested()) {
            int size = values.batch().size();
            sorter.add(
                Pairs.numbers(
                    work, size, row -> rank.applyAsLong(Raw.getLong(firstRows + 8L * row))),
                values);
          }
        },
        (mark, value) -> sorter.add(rank.applyAsLong((Long) Objects.requireNonNull(mark)), value));
  }

  private LongUnaryOperator ranks(Table keys) {
    int count = keys.size();
    long[] firstRows = new long[count];
    int[] ranks = new int[count];
    try (TaskScope work = scope.nested()) {
      Ints byArrival = RowSort.sort(new SortKey(false), keys.batch().columns(0, 1), work.region());
      Table arrived = new Table(work.region(), keys.batch().lanes(), count);
      arrived.gather(keys.batch(), byArrival, 0, count);
      Raw.copyToArray(arrived.column(0).address(), firstRows, 8L * count);
      Ints hashCodes = byArrival;
      Raw.copy(arrived.column(1).address(), hashCodes.address(0), 4L * count);
      int nullId = firstRowOfNull < 0 ? -1 : Arrays.binarySearch(firstRows, firstRowOfNull);
      KeyOrder.Summary summary =
          new KeyOrder.Summary(count, hashCodes, arrived.column(0), nullId, inputEnds);
      Ints order =
          spec.state()
              .apply(work)
              .orderOfPieces(
                  work, summary, arrived.batch().columns(2, arrived.batch().columnCount()));
      for (int position = 0; position < count; position++) {
        ranks[order.get(position)] = position;
      }
    }
    return firstRow -> ranks[Arrays.binarySearch(firstRows, firstRow)];
  }

  private Operator paired(Operator sorted) {
    scope.noteRepeatedObjects();
    Iterator<?> each = Iterators.of(scope, sorted, Demand.OBJECTS_IN_ORDER);
    return demand -> {
      if (!each.hasNext()) {
        return null;
      }
      Object next = each.next();
      return new Rows.Boxed(
          next instanceof Partners partners
              ? partners.rows(scope.model())
              : Iterators.single(next));
    };
  }

  private static @Nullable Rows unmarked(@Nullable Rows sorted) {
    return sorted instanceof Rows.Columns columns ? Pairs.values(columns) : null;
  }
}
