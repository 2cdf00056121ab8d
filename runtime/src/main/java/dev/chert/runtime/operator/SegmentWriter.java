package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import dev.chert.memory.Raw;
import dev.chert.memory.Region;
import dev.chert.vector.column.Buckets;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a task's rows as {@link Segments}, for a shuffle or a cache. */
final class SegmentWriter {
  /** A segment is arranged while it is still in the cache, unless its partitions would be tiny. */
  private static final int SEGMENT_ROWS = 1 << 16;

  private static final int ROWS_PER_PARTITION = 256;
  private static final int MOST_SEGMENT_ROWS = 1 << 20;
  private static final int SEGMENT_BYTES = 16 << 20;

  /** Objects that keep changing shape would make segments of a few rows each. */
  private static final int MOST_SHAPE_CHANGES = 8;

  private final TaskScope scope;
  private final Router router;
  private final boolean copies;
  private final Region region;
  private final int segmentRows;
  private final List<Segment> segments = new ArrayList<>();
  private final Map<Shape, Boolean> storable = new HashMap<>();
  private final SerializedRows serialized;
  private final Ints targets;
  private @Nullable RowTable staged;
  private boolean stagesObjects;
  private int shapeChanges;
  private @Nullable Ints arrivals;
  private int rows;

  /**
   * With {@code copies}, rows are stored as if serialized; without, objects keep their identity.
   */
  SegmentWriter(TaskScope scope, Router router, boolean copies) {
    this.scope = scope;
    this.router = router;
    this.copies = copies;
    this.region = scope.region().nested();
    this.segmentRows =
        (int)
            Math.max(
                SEGMENT_ROWS,
                Math.min(MOST_SEGMENT_ROWS, (long) ROWS_PER_PARTITION * router.partitions));
    this.serialized = new SerializedRows(scope, router.partitions, router.usesKeys());
    this.targets = new Ints(scope.region(), 0);
  }

  /** From now on notes the partition of each row, in the order of the rows. */
  Ints noteArrivals(int count) {
    arrivals = new Ints(region, count);
    return arrivals;
  }

  Segments writeAll(Operator input) {
    Demand demand = copies ? Demand.VALUES_IN_ORDER : Demand.OBJECTS_IN_ORDER;
    for (Rows next = input.next(demand); next != null; next = input.next(demand)) {
      if (next instanceof Rows.Columns columns && canStore(columns.shape())) {
        add(columns);
      } else {
        Iterators.of(scope, next).forEachRemaining(this::add);
      }
    }
    flush();
    return new Segments(region, segments);
  }

  private boolean canStore(Shape shape) {
    return storable.computeIfAbsent(
        shape,
        key ->
            !copies
                || (key.isPlainlySerializable()
                    && (!router.usesKeys() || Pairs.isPair(scope, key))));
  }

  private void add(Rows.Columns columns) {
    RowTable table = stage(columns.shape());
    table.table().append(columns.batch());
    flushIfFull(table);
  }

  private void add(@Nullable Object object) {
    if (stagesObjects && staged != null && staged.appendIfFits(object)) {
      flushIfFull(staged);
      return;
    }
    if (shapeChanges < MOST_SHAPE_CHANGES) {
      shapeChanges++;
      Shape shape = scope.shapes().of(object, copies ? Shapes.Mode.COPIED : Shapes.Mode.SHARED);
      Shape wider = staged == null ? shape : Shape.union(staged.shape(), shape);
      shape = takesObjects(wider) ? wider : shape;
      if (takesObjects(shape) && stage(shape).appendIfFits(object)) {
        stagesObjects = true;
        return;
      }
    }
    if (copies) {
      serialize(object);
    } else {
      stage(Shape.Special.OPAQUE).appendIfFits(object);
      stagesObjects = true;
    }
  }

  private boolean takesObjects(Shape shape) {
    if (!shape.isOffHeap() || !canStore(shape)) {
      return false;
    }
    if (!copies) {
      return !shape.hasIdentity();
    }
    return !router.usesIdentity()
        || !shape.parts().get(0).hasIdentity()
        || scope.lowerer().isEqualByColumns(shape.parts().get(0), scope.worthLowering());
  }

  private void serialize(@Nullable Object row) {
    if (staged != null && staged.size() > 0) {
      flush();
    }
    stagesObjects = false;
    int partition = router.route(router.usesKeys() ? scope.model().key(row) : row);
    if (arrivals != null) {
      arrivals.set(rows++, partition);
    }
    serialized.add(row, partition);
    if (serialized.bytes() > SEGMENT_BYTES) {
      flush();
    }
  }

  private RowTable stage(Shape shape) {
    if (staged == null || !staged.shape().equals(shape) || !serialized.isEmpty()) {
      flush();
      if (staged != null) {
        staged.close();
      }
      staged = new RowTable(scope, scope.region(), shape);
      stagesObjects = false;
    }
    return staged;
  }

  private void flushIfFull(RowTable table) {
    if (table.size() >= segmentRows || table.table().bytes().used() > SEGMENT_BYTES) {
      flush();
    }
  }

  private void flush() {
    scope.checkCancelled();
    if (!serialized.isEmpty()) {
      segments.add(serialized.finish(region));
    }
    if (staged != null && staged.size() > 0) {
      segments.add(arrange(staged.columns()));
      staged.clear();
    }
  }

  private Segment arrange(Rows.Columns columns) {
    int size = columns.batch().size();
    Table table = new Table(region, columns.shape().lanes(), size);
    int[] starts = new int[router.partitions + 1];
    targets.reserve(size);
    if (router.partitions != 1 || router.usesIdentity() || arrivals != null) {
      router.route(router.usesKeys() ? Pairs.keys(columns) : columns, targets);
    }
    if (arrivals != null) {
      Raw.copy(targets.address(0), arrivals.address(rows), 4L * size);
      rows += size;
    }
    if (router.partitions == 1) {
      table.append(columns.batch());
      starts[1] = size;
    } else {
      try (Buckets buckets = new Buckets(scope.region(), targets, size, router.partitions)) {
        table.gather(columns.batch(), buckets.rows(), 0, size);
        table.ownLast(size);
        Arrays.setAll(starts, buckets::start);
      }
    }
    return new Segment.OfColumns(starts, new Rows.Columns(columns.shape(), table.batch()));
  }
}
