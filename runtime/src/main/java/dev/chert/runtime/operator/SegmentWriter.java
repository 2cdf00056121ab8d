package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import dev.chert.memory.Raw;
import dev.chert.memory.Region;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Buckets;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Lane;
import dev.chert.vector.column.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes rows as {@link Segments}: for a shuffle, a cache, or an operator that ran out of room. */
final class SegmentWriter implements AutoCloseable {
  /** What is to become of the rows. */
  enum Purpose {
    /** They come back as if serialized, and fail if they could not be. */
    COPY,
    /** Objects come back as they are. */
    KEEP,
    /**
     * They go straight to disk, but for objects whose identity matters, while the heap has room.
     */
    SPILL
  }

  /** A segment is arranged while it is still in the cache, unless its partitions would be tiny. */
  private static final int SEGMENT_ROWS = 1 << 16;

  private static final int ROWS_PER_PARTITION = 256;
  private static final int MOST_SEGMENT_ROWS = 1 << 20;
  private static final int MOST_SEGMENT_BYTES = 16 << 20;

  /** For some objects no shape is found, and others keep changing theirs. */
  private static final int MOST_FUTILE_TRIES = 8;

  private final TaskScope scope;
  private final Router router;
  private final Report.Meter meter;
  private final long segmentRows;
  private final long segmentBytes;
  private final List<Segment> segments = new ArrayList<>();
  private final SerializedRows serialized;
  private final HeapSize heapSize;
  private final Cuts cuts = new Cuts();
  private final Ints targets;
  private final Ints latestTargets;
  private final boolean keepsWhileHeapHasRoom;
  private Purpose purpose;
  private StorableShapes storable;
  private @Nullable Region stagedMemory;
  private @Nullable RowTable staged;
  private boolean stagesObjects;
  private boolean hasKeptObject;

  /** The columns that were staged until an object had to be kept, and are tried again after it. */
  private @Nullable Shape beforeKeptObject;

  private int futileTries;
  private @Nullable SegmentWriter arrivals;

  SegmentWriter(TaskScope parent, Router router, Purpose purpose, Report.Meter meter) {
    this.scope = parent.nested();
    this.router = router;
    this.keepsWhileHeapHasRoom = purpose == Purpose.SPILL && scope.hasSharedObjects();
    this.purpose = keepsWhileHeapHasRoom ? Purpose.KEEP : purpose;
    this.storable = new StorableShapes(scope, router, this.purpose);
    this.meter = meter;
    long spread = Math.min(MOST_SEGMENT_ROWS, (long) ROWS_PER_PARTITION * router.partitions);
    this.segmentRows = Math.max(SEGMENT_ROWS, spread);
    this.segmentBytes = Math.min(MOST_SEGMENT_BYTES, scope.tuning().operatorBytes() / 4);
    this.serialized = new SerializedRows(scope, router.partitions, router.usesKeys());
    this.heapSize = new HeapSize(scope);
    this.targets = new Ints(scope.region(), 0);
    this.latestTargets = new Ints(scope.region(), 0);
    scope.closeWithTask(this);
  }

  /** From now on writes the partition of each row, as an Integer, to {@code log}. */
  void logArrivals(SegmentWriter log) {
    arrivals = log;
  }

  boolean keepsObjects() {
    return purpose == Purpose.KEEP;
  }

  Demand demand() {
    if (purpose != Purpose.COPY) {
      return Demand.ORIGINALS_IN_ORDER;
    }
    return (aspect, shape) ->
        aspect == Demand.Aspect.TIMING && router.routesOnArrival()
            ? !Pairs.isPair(scope, shape) || router.seesTiming(Pairs.keyShape(shape))
            : Demand.VALUES_IN_ORDER.sees(aspect, shape);
  }

  Segments writeAll(Operator input) {
    for (Rows rows; (rows = input.next(demand())) != null; ) {
      add(rows);
    }
    return finish();
  }

  void add(Rows rows) {
    if (rows instanceof Rows.Columns columns && takesAsColumns(columns)) {
      cuts.countRows(columns.batch().size());
      Rows.Columns plain = plain(columns);
      RowTable table = stage(shapeToHold(plain.shape()));
      if (router.routesOnArrival()) {
        int size = columns.batch().size();
        latestTargets.reserve(size);
        router.route(Pairs.keys(columns), latestTargets);
        targets.reserve(table.size() + size);
        Raw.copy(latestTargets.address(0), targets.address(table.size()), 4L * size);
      }
      table.append(plain);
      flushIfFull(table);
    } else {
      Iterators.of(scope, rows).forEachRemaining(this::addRow);
    }
  }

  /** Whether the objects that are kept so far leave the heap room for more. */
  boolean heapHasRoom() {
    return !hasKeptObject
        || scope.storage().heapHasRoomFor(staged == null ? 0 : heapSize.of(staged.columns()));
  }

  /** Has the objects from now on serialized, and not kept. */
  void copyTheRest() {
    flush();
    purpose = Purpose.COPY;
    hasKeptObject = false;
    storable = new StorableShapes(scope, router, purpose);
    dropStaged();
  }

  Segments finish() {
    flush();
    Segments written = new Segments(segments);
    segments.clear();
    close();
    return written;
  }

  @Override
  public void close() {
    segments.forEach(Segment::close);
    segments.clear();
    scope.close();
  }

  boolean takesAsColumns(Rows.Columns rows) {
    return storable.holdsColumns(rows.shape())
        && (!cuts.areTooMany() || fitsStaged(plain(rows).shape()));
  }

  private Rows.Columns plain(Rows.Columns rows) {
    return router.usesKeys() ? Pairs.of(scope, Pairs.keys(rows), Pairs.values(rows)) : rows;
  }

  private boolean fitsStaged(Shape shape) {
    return staged != null && serialized.isEmpty() && Widening.isPossible(shape, staged.shape());
  }

  /** Once there has been a null, the shape goes on allowing for one, which spares cuts. */
  private Shape shapeToHold(Shape shape) {
    if (staged == null) {
      return shape;
    }
    Shape wider = fitsStaged(shape) ? staged.shape() : Shape.union(staged.shape(), shape);
    return Widening.isPossible(shape, wider) && storable.holdsColumns(wider) ? wider : shape;
  }

  /** As on Spark, a pair that is routed by its key comes back as a plain pair. */
  void addRow(@Nullable Object row) {
    RowModel model = scope.model();
    boolean isOtherPair = router.usesKeys() && row != null && row.getClass() != model.tupleClass(2);
    Object plain = isOtherPair ? model.pair(model.key(row), model.value(row)) : row;
    if (keepsWhileHeapHasRoom && keepsObjects() && !heapHasRoom()) {
      copyTheRest();
    }
    cuts.countRows(1);
    RowTable table = stageRow(plain);
    if (table == null) {
      serialize(plain);
      return;
    }
    stagesObjects = true;
    if (router.routesOnArrival()) {
      targets.reserve(table.size());
      targets.set(table.size() - 1, router.route(model.key(plain)));
    }
    flushIfFull(table);
  }

  /** Returns the table that now ends with the row, or null if the row has to be serialized. */
  private @Nullable RowTable stageRow(@Nullable Object row) {
    if (beforeKeptObject != null && !cuts.areTooMany()) {
      stage(beforeKeptObject);
      stagesObjects = true;
    }
    if (stagesObjects && staged != null && append(row, staged)) {
      return staged;
    }
    Shape before = stagesObjects && staged != null ? staged.shape() : null;
    if (futileTries < MOST_FUTILE_TRIES) {
      Shape shape =
          scope.shapeOf(row, purpose == Purpose.KEEP ? Shapes.Mode.SHARED : Shapes.Mode.COPIED);
      Shape wider = staged == null ? shape : Shape.union(staged.shape(), shape);
      shape = storable.holdsObjects(wider) ? wider : shape;
      boolean fits = storable.holdsObjects(shape) && append(row, stage(shape));
      futileTries += fits && !cuts.areTooMany() ? 0 : 1;
      if (fits) {
        return staged;
      }
    }
    if (purpose != Purpose.KEEP) {
      return null;
    }
    Shape any = Shape.Special.OPAQUE;
    stage(router.usesKeys() ? Pairs.shape(scope, any, any) : any).appendIfFits(row);
    beforeKeptObject = before;
    hasKeptObject = true;
    return staged;
  }

  private boolean append(@Nullable Object row, RowTable table) {
    return keepsObjects() ? table.appendIfAsGood(row) : table.appendIfFits(row);
  }

  private void serialize(@Nullable Object row) {
    if (staged != null && staged.size() > 0) {
      cut();
    }
    stagesObjects = false;
    int partition = router.route(router.usesKeys() ? scope.model().key(row) : row);
    if (arrivals != null) {
      arrivals.addRow(partition);
    }
    serialized.add(row, partition);
    // Until the flush, and again while they are read, the bytes lie on the heap.
    if (serialized.bytes() > Math.min(segmentBytes, scope.tuning().operatorHeapBytes() / 16)) {
      flush();
    }
  }

  private RowTable stage(Shape shape) {
    if (staged != null && staged.shape().equals(shape) && serialized.isEmpty()) {
      return staged;
    }
    cut();
    dropStaged();
    return startStaging(shape);
  }

  private void cut() {
    if (!serialized.isEmpty() || (staged != null && staged.size() > 0)) {
      cuts.countCut(keepsObjects() ? Cuts.ROWS_PER_CUT_IF_KEPT : Cuts.ROWS_PER_CUT);
      flush();
    }
  }

  private RowTable startStaging(Shape shape) {
    stagedMemory = scope.region().nested();
    staged = new RowTable(scope, stagedMemory, shape);
    return staged;
  }

  private void dropStaged() {
    if (stagedMemory != null) {
      stagedMemory.close();
    }
    staged = null;
    stagesObjects = false;
    beforeKeptObject = null;
  }

  private void flushIfFull(RowTable rows) {
    Table table = rows.table();
    if (table.size() + scope.batchRows() > segmentRows || table.usedBytes() > segmentBytes) {
      int size = table.size();
      futileTries = 0;
      flush();
      Objects.requireNonNull(staged).table().reserve(size);
    }
  }

  private void flush() {
    scope.checkCancelled();
    if (!serialized.isEmpty()) {
      keep(serialized.finish());
    }
    if (staged != null && staged.size() > 0) {
      keep(arrange(staged));
    }
  }

  private void keep(Segment segment) {
    segments.add(segment);
    if (purpose == Purpose.SPILL || (scope.tuning().alwaysSpills() && segment.shape.isOffHeap())) {
      segment.spill();
      meter.spilledBytes += segment.file().bytes();
    } else {
      segment.offer();
    }
  }

  private Segment arrange(RowTable table) {
    Rows.Columns rows = table.columns();
    int size = table.size();
    if (!router.routesOnArrival() && (router.partitions != 1 || arrivals != null)) {
      targets.reserve(size);
      router.route(router.usesKeys() ? Pairs.keys(rows) : rows, targets);
    }
    if (arrivals != null) {
      arrivals.add(
          new Rows.Columns(
              Shape.Scalar.INT, new Batch(size, Column.at(Lane.INT, targets.address(0)))));
    }
    if (router.partitions == 1) {
      Region memory = Objects.requireNonNull(stagedMemory);
      Segment.Index index = Segment.Index.of(1, partition -> size);
      long heapBytes = heapSize.of(rows);
      startStaging(rows.shape());
      return new Segment(scope.storage(), memory, rows, Segment.Form.COLUMNS, index, heapBytes);
    }
    Region memory = scope.region().nested();
    Table arranged = new Table(memory, rows.shape().lanes(), size);
    try (Buckets buckets = new Buckets(scope.region(), targets, size, router.partitions)) {
      arranged.gather(rows.batch(), buckets.rows(), 0, size);
      arranged.ownLast(size);
      table.clear();
      Segment.Index index = Segment.Index.of(router.partitions, buckets::size);
      return new Segment(
          scope.storage(),
          memory,
          new Rows.Columns(rows.shape(), arranged.batch()),
          Segment.Form.COLUMNS,
          index,
          heapSize.of(new Rows.Columns(rows.shape(), arranged.batch())));
    }
  }
}
