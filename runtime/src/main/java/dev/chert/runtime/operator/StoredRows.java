package dev.chert.runtime.operator;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cached partition. It may be closed while tasks still read it. */
public final class StoredRows implements AutoCloseable {
  private final Segments segments;

  /** The rows that were not stored, if the heap ran out. */
  private final @Nullable Operator rest;

  /** Null if readers get copies. */
  private final @Nullable LentObjects lent;

  /** Other caches may hold the same objects. */
  private final Loans borrowed = new Loans();

  private StoredRows(Segments segments, @Nullable Operator rest, @Nullable LentObjects lent) {
    this.lent = lent;
    this.segments = segments;
    this.rest = rest;
  }

  /** Columns can always go to disk. Objects that do not fit the heap can if {@code mayUseDisk}. */
  static StoredRows of(TaskScope scope, Operator input, SegmentWriter writer, boolean mayUseDisk) {
    for (Rows rows; (rows = input.next(writer.demand())) != null; ) {
      if (rows instanceof Rows.Columns columns && writer.takesAsColumns(columns)) {
        writer.add(rows);
        continue;
      }
      for (Iterator<?> objects = Iterators.of(scope, rows); objects.hasNext(); ) {
        if (!writer.heapHasRoom()) {
          if (!mayUseDisk) {
            return new StoredRows(
                writer.finish(),
                Operators.concat(List.of(() -> Operators.of(objects), () -> input)),
                null);
          }
          writer.copyTheRest();
        }
        writer.addRow(objects.next());
      }
    }
    LentObjects lent = writer.keepsObjects() ? new LentObjects(scope.storage()) : null;
    StoredRows stored = new StoredRows(writer.finish(), null, lent);
    if (stored.segments.holdsObjects()) {
      scope.loans().extendTo(stored.borrowed);
    }
    return stored;
  }

  /** Stands for a partition that another process holds. */
  public static StoredRows elsewhere() {
    return new StoredRows(new Segments(List.of()), null, null);
  }

  /** If not, it cannot be kept: the task that stored it reads it once, and closes it. */
  public boolean isComplete() {
    return rest == null;
  }

  /** Whether a spill file of it is missing or damaged. */
  public boolean isLost() {
    return segments.isLost();
  }

  /** Grows whenever a task could have changed the rows. */
  public long version() {
    return lent == null ? 0 : lent.version() + borrowed.version();
  }

  public long rows() {
    return segments.rows();
  }

  /** Off the heap, before any of it was spilled. */
  public long bytes() {
    return segments.bytes();
  }

  Operator read(TaskScope scope) {
    if (lent != null && segments.holdsObjects()) {
      scope.loans().add(lent);
      borrowed.extendTo(scope.loans());
    }
    Operator rows = read(scope, SegmentReader::open);
    return lent == null ? rows : lent.over(scope, rows);
  }

  Operator read(TaskScope scope, SegmentReader.Opener opener) {
    Operator stored = segments.read(scope, 0, opener);
    Operator unstored = rest;
    return unstored == null ? stored : Operators.concat(List.of(() -> stored, () -> unstored));
  }

  @Override
  public void close() {
    segments.close();
    borrowed.close();
    if (lent != null) {
      lent.close();
    }
  }
}
