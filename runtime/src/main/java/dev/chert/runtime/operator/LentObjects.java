package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Codec;
import dev.chert.lowering.shape.Likeness;
import dev.chert.vector.column.Batch;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The objects of a partition that is cached as columns of mutable rows. Spark's cache holds the
 * objects themselves, so a change to one shows in later jobs. Here they are made when code could
 * change them, and from then on stand in place of their columns, until they are found unchanged. A
 * row that lacks {@link Likeness} is lent too, if it may meet itself. Thread-safe.
 */
final class LentObjects implements AutoCloseable {
  private static final int PAGE_ROWS = 4096;

  /** Null for the rows whose columns hold. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Page(@Nullable Object[] objects, long heapBytes) {}

  private final Storage storage;
  private final Map<Long, Page> pages = new HashMap<>();
  private final RebuiltObjects rebuilt = new RebuiltObjects();

  /** The running tasks and other caches that hold objects, and so may yet change them. */
  private int borrowers;

  private long loans;

  private boolean closed;

  LentObjects(Storage storage) {
    this.storage = storage;
  }

  /** The stored rows as they are now. */
  Operator over(TaskScope scope, Operator stored) {
    return new Reader(scope, stored);
  }

  @Override
  public synchronized void close() {
    closed = true;
    pages.values().forEach(page -> storage.countHeap(-page.heapBytes));
    pages.clear();
    rebuilt.clear();
  }

  private synchronized boolean isEmpty() {
    return pages.isEmpty();
  }

  /** False if the cache is gone, so that no change can show in it. */
  synchronized boolean beginLoan() {
    borrowers++;
    loans++;
    return !closed;
  }

  /** Grows with each loan. */
  synchronized long version() {
    return loans;
  }

  synchronized void endLoan() {
    borrowers--;
  }

  private final class Reader implements Operator {
    private final TaskScope scope;
    private final Operator stored;
    private final HeapSize heapSize;
    private final ByShape<RowTable> tables;
    private @Nullable Rows unread;

    /** How many rows have been read as columns. */
    private long position;

    Reader(TaskScope scope, Operator stored) {
      this.scope = scope;
      this.stored = stored;
      this.heapSize = new HeapSize(scope);
      this.tables = new ByShape<>(shape -> new RowTable(scope, scope.region(), shape));
    }

    @Override
    public @Nullable Rows next(Demand demand) {
      Rows rows = unread != null ? unread : stored.next(demand);
      unread = null;
      if (!(rows instanceof Rows.Columns columns)) {
        return rows;
      }
      Batch batch = columns.batch();
      boolean isImmutable = !columns.shape().hasIdentity();
      boolean lends =
          isImmutable
              ? scope.rereadsCache() && !scope.equalTheirCopies(columns)
              : demand.sees(Demand.Aspect.ORIGINALS, columns.shape());
      if (!lends && (isImmutable || isEmpty())) {
        long firstRow = position;
        position += batch.size();
        return isImmutable ? rebuilt.attach(scope, heapSize, columns, firstRow) : rows;
      }
      long page = position / PAGE_ROWS;
      int first = (int) (position % PAGE_ROWS);
      int count = Math.min(batch.size(), PAGE_ROWS - first);
      position += count;
      if (count < batch.size()) {
        unread = new Rows.Columns(columns.shape(), batch.slice(count, batch.size() - count));
      }
      Rows.Columns some = new Rows.Columns(columns.shape(), batch.slice(0, count));
      synchronized (LentObjects.this) {
        return lends ? lend(some, page, first) : refresh(some, page, first);
      }
    }

    /** Copies do if the heap has no room, since Spark would then compute the rows afresh. */
    private Rows lend(Rows.Columns columns, long number, int first) {
      Page page = pages.get(number);
      if (page == null) {
        long bytes = heapSize.asObjects(columns);
        if (closed || !storage.heapHasRoomFor(bytes)) {
          return columns;
        }
        storage.countHeap(bytes);
        page = new Page(new Object[PAGE_ROWS], bytes);
        pages.put(number, page);
      }
      scope.loans().add(LentObjects.this);
      return new Rows.Boxed(objectsOf(columns, page, first));
    }

    private Rows refresh(Rows.Columns columns, long number, int first) {
      Page page = pages.get(number);
      if (page == null) {
        return columns;
      } else if (borrowers > 0) {
        // They have to stay, and calling functions on them costs less than reading their fields.
        return lend(columns, number, first);
      }
      RowTable now = tables.get(columns.shape());
      now.clear();
      for (Iterator<?> each = objectsOf(columns, page, first); each.hasNext(); ) {
        if (!now.appendIfFits(each.next())) {
          return lend(columns, number, first);
        }
      }
      Batch batch = now.table().batch();
      if (IntStream.range(0, batch.size())
          .allMatch(row -> batch.hasSameBytes(row, columns.batch(), row))) {
        Arrays.fill(page.objects, first, first + now.size(), null);
        if (Arrays.stream(page.objects).allMatch(Objects::isNull)) {
          storage.countHeap(-page.heapBytes);
          pages.remove(number);
        }
      }
      return now.columns();
    }

    private Iterator<?> objectsOf(Rows.Columns columns, Page page, int first) {
      Codec codec = scope.codec(columns.shape());
      Batch batch = columns.batch();
      for (int row = 0; row < batch.size(); row++) {
        if (page.objects[first + row] == null) {
          page.objects[first + row] = codec.read(batch, row);
        }
      }
      return Arrays.asList(page.objects).subList(first, first + batch.size()).iterator();
    }
  }
}
