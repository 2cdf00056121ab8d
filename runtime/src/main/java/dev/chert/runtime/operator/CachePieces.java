package dev.chert.runtime.operator;

import static java.util.Objects.requireNonNull;

import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cached partition on the heap, for a store that is not the engine's. Each piece is a {@code
 * byte[]}, a {@link Lender}, or an {@code Object[]} of rows that are kept as objects.
 */
public final class CachePieces {
  /** A block of mutable rows, and the objects that it has lent to jobs. Thread-safe. */
  public static final class Lender {
    /** The store does not say when it lets go of a piece. */
    private static final Cleaner CLEANER = Cleaner.create();

    private final byte[] block;
    private final LentObjects lent;
    private final long heapBytes;
    private volatile boolean hasLent;

    private Lender(byte[] block, LentObjects lent, long heapBytes) {
      this.block = block;
      this.lent = lent;
      this.heapBytes = heapBytes;
      CLEANER.register(this, lent::close);
    }

    /** What it takes once its rows are objects, which may be at any time. */
    public long heapBytes() {
      return heapBytes;
    }

    /** The rows as they are now, in one of the other kinds of piece. */
    public Object plain(Execution execution, RowSerializer serializer) {
      if (!hasLent) {
        return block;
      }
      try (TaskScope scope = new TaskScope(execution, serializer, Observer.NONE, () -> {})) {
        List<@Nullable Object> rows = new ArrayList<>();
        Operators.iterator(scope, new CachePieces(scope).open(this, scope))
            .forEachRemaining(rows::add);
        return rows.toArray();
      }
    }
  }

  /** A piece among the objects that an operator hands on, which may be arrays too. */
  private record Finished(Object piece) {}

  private final TaskScope scope;
  private final ByteBlocks blocks;

  /** Has no objects to make, but tells the task's operators that theirs are a cache's. */
  private final LentObjects keptAsObjects;

  public CachePieces(TaskScope scope) {
    this.scope = scope;
    this.blocks = new ByteBlocks(scope);
    this.keptAsObjects = new LentObjects(scope.storage());
  }

  /** With {@code lends}, later readers see what earlier ones did to the rows. */
  public Iterator<Object> of(StoredRows rows, boolean lends) {
    HeapSize heapSize = new HeapSize(scope);
    Operator stored =
        rows.read(
            scope,
            (own, form, columns, count) ->
                columns.shape().isOffHeap()
                    ? blocks.encode(
                        0,
                        new ByteBlocks.Block(form, columns, count),
                        (block, part) ->
                            new Finished(
                                lends
                                        && (part.shape().hasIdentity()
                                            || !scope.equalTheirCopies(part))
                                    ? new Lender(
                                        block,
                                        new LentObjects(scope.storage()),
                                        Math.max(block.length, heapSize.asObjects(part)))
                                    : block))
                    : SegmentReader.open(own, form, columns, count));
    Iterator<@Nullable Object> all = Iterators.of(scope, stored, Demand.OBJECTS_IN_ORDER);
    return new Iterator<>() {
      private final Loans endless = new Loans();
      private @Nullable Finished ahead;

      @Override
      public boolean hasNext() {
        return ahead != null || all.hasNext();
      }

      @Override
      public Object next() {
        List<@Nullable Object> objects = new ArrayList<>();
        while (ahead == null && objects.size() < scope.batchRows() && all.hasNext()) {
          Object next = all.next();
          if (next instanceof Finished finished) {
            ahead = finished;
          } else {
            objects.add(next);
          }
        }
        if (!objects.isEmpty()) {
          // They may be another cache's too, which must then hold them for as long as it lasts.
          scope.loans().extendTo(endless);
          return objects.toArray();
        }
        Object piece = requireNonNull(ahead).piece();
        ahead = null;
        return piece;
      }
    };
  }

  /** Reads what {@link #of} made of about {@code rows} rows, holding one block at a time. */
  public Operator read(Iterator<Object> pieces, long rows) {
    scope.meet(rows);
    TaskScope[] forPiece = {scope.nested()};
    Operator all =
        Operators.concat(
            () -> {
              forPiece[0].close();
              if (!pieces.hasNext()) {
                return null;
              }
              scope.checkCancelled();
              forPiece[0] = scope.nested();
              return open(pieces.next(), forPiece[0]);
            });
    return scope.report().measured(scope.report().meter("read cache"), all);
  }

  private Operator open(Object piece, TaskScope own) {
    if (piece instanceof Object[] objects) {
      scope.loans().add(keptAsObjects);
      return Operators.of(Arrays.asList(objects).iterator());
    }
    if (piece instanceof Lender lender) {
      Operator current = lender.lent.over(own, open(lender.block, own));
      return demand -> {
        Rows rows = current.next(demand);
        if (rows instanceof Rows.Boxed) {
          lender.hasLent = true;
        }
        return rows;
      };
    }
    ByteBlocks.Block block = blocks.decode((byte[]) piece, own.region());
    return SegmentReader.open(scope, block.form(), block.columns(), block.rows());
  }
}
