package dev.chert.runtime.operator;

import dev.chert.lowering.Lowerer;
import dev.chert.lowering.LoweringCache;
import dev.chert.lowering.Unchecked;
import dev.chert.lowering.shape.Codec;
import dev.chert.lowering.shape.Likeness;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import dev.chert.memory.Region;
import dev.chert.vector.program.CompiledProgram;
import dev.chert.vector.program.Runner;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One attempt at a task. Closing it frees all that the task's operators hold, at any point. */
public final class TaskScope implements AutoCloseable {
  /** With the test setting, an operator spills at this many rows. */
  private static final int TEST_SPILL_ROWS = 100;

  /** What a task's scope shares with those nested in it. */
  private static final class Shared {
    private final Execution execution;
    private final RowSerializer serializer;
    private final Runnable checkCancelled;
    private final Region region;
    private final Report report;
    private final Deque<AutoCloseable> resources = new ArrayDeque<>();
    private final ByShape<Codec> codecs;
    private final ByShape<Likeness> likenesses;
    private final Thread thread = Thread.currentThread();
    private @Nullable Shared whole;
    private Loans loans = new Loans();
    private IdentityUse identityUse = IdentityUse.NONE;
    private long rowsMet;
    private boolean wantsFewRows;
    private boolean rereadsCache;
    private boolean repeatsObjects;
    private boolean foundHeapCrowded;
    private volatile @Nullable LostRowsException lostRows;
    private boolean closed;

    Shared(
        Execution execution, RowSerializer serializer, Observer observer, Runnable checkCancelled) {
      this.execution = execution;
      this.serializer = serializer;
      this.checkCancelled = checkCancelled;
      this.region = new Region(execution.budget());
      this.codecs = new ByShape<>(shape -> Codec.of(shape, region));
      this.likenesses = new ByShape<>(execution.lowerer()::likeness);
      this.report = new Report(observer, execution.lowerer(), region);
      resources.push(loans);
    }
  }

  private final Shared task;
  private final Region region;
  private final @Nullable RowSerializer ownSerializer;

  /** {@code checkCancelled} is run once per batch, and throws to end the task. */
  public TaskScope(
      Execution execution, RowSerializer serializer, Observer observer, Runnable checkCancelled) {
    task = new Shared(execution, serializer, observer, checkCancelled);
    region = task.region;
    ownSerializer = null;
    spareCores().enter(task.thread);
  }

  private TaskScope(TaskScope parent, @Nullable RowSerializer ownSerializer) {
    this.ownSerializer = ownSerializer;
    task = parent.task;
    region = parent.region.nested();
  }

  /** The same task, with memory that can be freed before it ends. */
  TaskScope nested() {
    return new TaskScope(this, ownSerializer);
  }

  /** For a shuffle that may have been given another serializer than the context's. */
  public TaskScope serializingWith(@Nullable RowSerializer serializer) {
    return serializer == null ? this : new TaskScope(this, serializer);
  }

  /** If so, it is not known what that does with the program's classes. */
  boolean hasOwnSerializer() {
    return ownSerializer != null;
  }

  public <T extends AutoCloseable> T closeWithTask(T resource) {
    task.resources.push(resource);
    return resource;
  }

  @Override
  public void close() {
    try (region) {
      if (region == task.region && !task.closed) {
        task.closed = true;
        spareCores().leave(task.thread);
        task.report.finish();
        closeResources();
      }
    }
  }

  /** The loss that the task met, even if a function swallowed it. */
  public @Nullable LostRowsException lostRows() {
    return task.lostRows;
  }

  LostRowsException lose(IOException cause) {
    LostRowsException loss = new LostRowsException(cause);
    task.lostRows = loss;
    return loss;
  }

  private void closeResources() {
    Exception failure = null;
    while (!task.resources.isEmpty()) {
      try {
        task.resources.pop().close();
      } catch (Exception e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw Unchecked.rethrow(failure);
    }
  }

  public Region region() {
    return region;
  }

  /** The caller closes it. */
  Region regionForAnotherThread() {
    return new Region(task.execution.budget());
  }

  public SpareCores spareCores() {
    return task.execution.spareCores();
  }

  Tuning tuning() {
    return task.execution.tuning(task.identityUse);
  }

  RowModel model() {
    return task.execution.model();
  }

  Storage storage() {
    return task.execution.storage();
  }

  Lowerer lowerer() {
    return task.execution.lowerer();
  }

  LoweringCache lowered() {
    return task.execution.lowered();
  }

  public Shapes shapes() {
    return lowerer().shapes();
  }

  /** The columns that an object may become in this task. */
  Shape shapeOf(@Nullable Object value, Shapes.Mode mode) {
    return task.identityUse.forbidsColumns() ? Shape.Special.OPAQUE : shapes().of(value, mode);
  }

  /** Before any operator is opened. */
  public void adopt(IdentityUse use) {
    task.identityUse = use;
  }

  public IdentityUse identityUse() {
    return task.identityUse;
  }

  Loans loans() {
    return task.loans;
  }

  /** Notes that the rows from here on may have an object in common. */
  void noteRepeatedObjects() {
    for (Shared each = task; each != null; each = each.whole) {
      each.repeatsObjects = true;
    }
  }

  /** Whether a copy of the objects that the task's operators hand on could be told from them. */
  boolean hasSharedObjects() {
    return task.repeatsObjects || !task.loans.isEmpty() || task.identityUse.forbidsColumns();
  }

  RowSerializer serializer() {
    return ownSerializer != null ? ownSerializer : task.serializer;
  }

  Report report() {
    return task.report;
  }

  public int batchRows() {
    return tuning().batchRows();
  }

  public void checkCancelled() {
    task.checkCancelled.run();
  }

  /** An iterator that a user's function kept must not read memory that was freed. */
  void checkOpen() {
    if (task.closed) {
      throw new IllegalStateException("A partition's iterator was used after its task had ended");
    }
  }

  /** Whether an operator with this scope, and that much on the heap, should spill. */
  boolean isOverShare(long rows, long heapBytes) {
    return isOverShare(rows, heapBytes, 0);
  }

  /** The same, if {@code restingBytes} of its memory need no room to grow or to be finished. */
  boolean isOverShare(long rows, long heapBytes, long restingBytes) {
    Tuning tuning = tuning();
    long share = tuning.operatorBytes(spareCores().tasks()) + restingBytes / 2;
    // The operators before it may still hold their part of the task's memory.
    boolean crowdsTask = region.bytes() > share / 4 && task.region.bytes() > share + share / 2;
    boolean needsHeap = heapBytes > tuning.operatorHeapBytes();
    // More heap may spare a task its spill. After one, it would only keep the collector busy.
    task.foundHeapCrowded = task.foundHeapCrowded || (needsHeap && OldGeneration.isCrowded());
    return region.bytes() > share
        || crowdsTask
        || (needsHeap && task.foundHeapCrowded)
        || (tuning.alwaysSpills() && rows > TEST_SPILL_ROWS);
  }

  /** Notes rows that the task has met, or is about to. */
  void meet(long rows) {
    for (Shared each = task; each != null; each = each.whole) {
      each.rowsMet += rows;
    }
  }

  /** Has the rows met here count for {@code whole} too, whose operators get them next. */
  public void feed(TaskScope whole) {
    task.whole = whole.task;
    task.loans = whole.task.loans;
    task.wantsFewRows = whole.task.wantsFewRows;
    task.rereadsCache = whole.task.rereadsCache;
  }

  /** Notes that the task may end after its first rows, so that work done ahead would be wasted. */
  public void expectFewRows() {
    task.wantsFewRows = true;
  }

  /** Notes that the task may read a cache more than once, so that a row may meet itself. */
  public void expectRereads() {
    task.rereadsCache = true;
  }

  boolean rereadsCache() {
    return task.rereadsCache;
  }

  /** Whether an operator that has read so many rows should not yet run functions ahead of need. */
  boolean staysLazy(long rowsRead) {
    return task.wantsFewRows && rowsRead < tuning().minRows();
  }

  boolean worthLowering() {
    return tuning().lowers() && task.rowsMet >= tuning().minRows();
  }

  /** Why not, while {@link #worthLowering} is false. */
  String whyNotLowering() {
    if (task.identityUse.forbidsColumns()) {
      return "rows stay objects, since " + task.identityUse.place() + " compares by identity";
    }
    return tuning().lowers()
        ? "too few rows to gain from lowering"
        : "spark.chert.lowering is false";
  }

  public Codec codec(Shape shape) {
    return task.codecs.get(shape);
  }

  Likeness likeness(Shape shape) {
    return task.likenesses.get(shape);
  }

  boolean equalTheirCopies(Rows.Columns rows) {
    return likeness(rows.shape()).holdsFor(rows.batch()::column, 0, rows.batch().size());
  }

  Runner runner(CompiledProgram program) {
    return new Runner(program, region, tuning().replayEvery());
  }
}
