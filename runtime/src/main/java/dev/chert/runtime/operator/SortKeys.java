package dev.chert.runtime.operator;

import dev.chert.lowering.LoweredOrder;
import dev.chert.lowering.Order;
import dev.chert.lowering.Outcome;
import dev.chert.lowering.shape.Shape;
import dev.chert.memory.Region;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Numbers;
import dev.chert.vector.column.Table;
import dev.chert.vector.program.CompiledProgram;
import dev.chert.vector.program.Runner;
import dev.chert.vector.sort.RowSort;
import dev.chert.vector.sort.SortKey;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An {@link Order} as an order on columns, for as long as the data lets it be one. */
final class SortKeys {
  private final TaskScope scope;
  private final Order order;
  private final ByShape<Optional<Projection>> projections = new ByShape<>(this::lower);
  private boolean explained;

  /** Columns to sort by, valid until the next call. */
  record Found(SortKey key, Batch columns) {}

  SortKeys(TaskScope scope, Order order) {
    this.scope = scope;
    this.order = order;
  }

  /** Null if the rows have to be compared by calling. */
  @Nullable Found of(Rows.Columns rows) {
    Projection projection = projection(rows.shape());
    Batch columns = projection == null ? null : projection.apply(rows.batch());
    return projection == null || columns == null
        ? null
        : new Found(projection.lowered.key(), columns);
  }

  boolean lowersFor(Shape shape) {
    return projection(shape) != null;
  }

  /** Whether the comparator is called on objects that it could change, which must then be kept. */
  boolean mayChange(Shape shape) {
    return shape.hasIdentity() && !lowersFor(shape);
  }

  /** Whether the keys are some of the rows' own columns. */
  boolean readsInPlace(Shape shape) {
    Projection projection = projection(shape);
    return projection != null && projection.lowered.projection() == null;
  }

  /** Whether rows that tie are alike in every column, so that their order cannot show. */
  boolean coversAllOf(Shape shape) {
    Projection projection = projection(shape);
    return projection != null
        && projection.lowered.projection() == null
        && projection.lowered.columns().size() == shape.lanes().size()
        && projection.lowered.conditions().stream().allMatch(LoweredOrder.Condition.NONE::equals);
  }

  /** The row numbers in sorted order. The sort is stable. */
  Ints sort(Rows.Columns rows, Region region) {
    int size = rows.batch().size();
    Found found = size < 2 ? null : of(rows);
    if (found != null) {
      return RowSort.sort(found.key, found.columns, region, scope.spareCores());
    }
    // Keys that were not expected to become objects may be too many for the heap.
    long bytes = size > 1 && lowersFor(rows.shape()) ? new HeapSize(scope).asObjects(rows) : 0;
    long runs = 1 + bytes / scope.tuning().operatorHeapBytes();
    return new CalledSort(scope, rows, order.comparator()).sort((int) (size / runs) + 1, region);
  }

  private @Nullable Projection projection(Shape shape) {
    boolean isBuiltIn = order.compare() == null && shape instanceof Shape.Scalar;
    if (!isBuiltIn && !scope.worthLowering()) {
      explainCall(scope.whyNotLowering());
      return null;
    }
    return projections.get(shape).orElse(null);
  }

  private Optional<Projection> lower(Shape shape) {
    Outcome<LoweredOrder> outcome = scope.lowered().order(order, shape);
    if (outcome instanceof Outcome.Lowered<LoweredOrder> lowered) {
      scope.report().lowered(order.name(), order, lowered.code()::description);
      return Optional.of(new Projection(lowered.code()));
    }
    explainCall(((Outcome.Refused<LoweredOrder>) outcome).reason());
    return Optional.empty();
  }

  private void explainCall(String reason) {
    if (!explained) {
      explained = true;
      scope.report().called(order.name(), order, reason);
    }
  }

  private final class Projection {
    private final LoweredOrder lowered;
    private final @Nullable Runner runner;
    private final Numbers.Range[] ranges;
    private @Nullable Table computed;

    Projection(LoweredOrder lowered) {
      this.lowered = lowered;
      CompiledProgram program = lowered.projection();
      runner = program == null ? null : new Runner(program, scope.region(), 0);
      ranges = new Numbers.Range[lowered.conditions().size()];
      Arrays.setAll(ranges, field -> new Numbers.Range());
    }

    @Nullable Batch apply(Batch rows) {
      Batch keys = runner == null ? select(rows) : compute(rows, runner);
      for (int field = 0; keys != null && field < ranges.length; field++) {
        LoweredOrder.Condition condition = lowered.conditions().get(field);
        if (!holds(condition, keys.columns(field, field + 1), ranges[field])) {
          explainCall("on this data the comparator overflows, or meets NaN or -0.0");
          return null;
        }
      }
      return keys;
    }

    private boolean holds(LoweredOrder.Condition condition, Batch field, Numbers.Range seen) {
      return switch (condition) {
        case NONE -> true;

        case PLAIN_NUMBERS -> Numbers.arePlain(field);
        case DIFFERENCES_FIT_INT -> seen.include(field).spansAtMost(Integer.MAX_VALUE);
        case DIFFERENCES_FIT_LONG -> seen.include(field).spansAtMost(Long.MAX_VALUE);
      };
    }

    private Batch select(Batch rows) {
      Column[] keys = new Column[lowered.columns().size()];
      for (int i = 0; i < keys.length; i++) {
        keys[i] = rows.column(lowered.columns().get(i));
      }
      return new Batch(rows.size(), keys);
    }

    private @Nullable Batch compute(Batch rows, Runner keys) {
      if (computed != null) {
        computed.clear();
      }
      for (int row = 0; row < rows.size(); ) {
        Batch slice = rows.slice(row, Math.min(scope.batchRows(), rows.size() - row));
        row += keys.transform(slice.beside(slice), 0);
        if (keys.stoppedAtUnusualRow()) {
          return null;
        }
        if (computed == null) {
          computed = new Table(scope.region(), keys.output().lanes(), rows.size());
        }
        computed.append(keys.output());
      }
      return computed == null ? null : computed.batch();
    }
  }
}
