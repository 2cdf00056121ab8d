package dev.chert.cluster.engine;

import static java.util.Objects.requireNonNull;

import dev.chert.cluster.bridge.Guest;
import dev.chert.cluster.bridge.TaskFailure;
import dev.chert.cluster.bridge.TaskSite;
import dev.chert.runtime.operator.CachePieces;
import dev.chert.runtime.operator.Execution;
import dev.chert.runtime.operator.MapOutput;
import dev.chert.runtime.operator.Observation;
import dev.chert.runtime.operator.Observer;
import dev.chert.runtime.operator.Operator;
import dev.chert.runtime.operator.StoredRows;
import dev.chert.runtime.operator.TaskScope;
import dev.chert.runtime.operator.Transfer;
import dev.chert.runtime.stage.Attempt;
import dev.chert.runtime.stage.CacheLevel;
import dev.chert.runtime.stage.Site;
import dev.chert.runtime.stage.Source;
import dev.chert.runtime.stage.Stage;
import dev.chert.runtime.stage.StageBlocks;
import dev.chert.runtime.stage.StageContext;
import dev.chert.runtime.stage.StageRunner.Failure;
import dev.chert.runtime.stage.StageRunner.Loss;
import dev.chert.runtime.stage.StageRunner.Outcome;
import dev.chert.runtime.stage.StageRunner.Success;
import dev.chert.runtime.stage.Task;
import dev.chert.runtime.stage.Task.Accumulation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One attempt at a task, in an executor, whose shuffles and caches come through Spark. */
final class RemoteTask implements StageBlocks {
  private final Execution execution;
  private final Wire wire;
  private final StageCode stageCode;
  private final Messages.Code code;
  private final StoredPieces stored;
  private final Messages.Input input;
  private final TaskSite spark;
  private final List<Observation> observations = Collections.synchronizedList(new ArrayList<>());
  private final List<Messages.Fill> fills = new ArrayList<>();

  /** Those of the accumulators that came with the stage. */
  private final List<Accumulation> ofStage = new ArrayList<>();

  RemoteTask(
      Execution execution, Wire wire, StageCode stageCode, Messages.Input input, TaskSite spark) {
    this.execution = execution;
    this.wire = wire;
    this.stageCode = stageCode;
    this.code = stageCode.message;
    this.stored = new StoredPieces(execution, wire);
    this.input = input;
    this.spark = spark;
  }

  Guest.Output run() {
    Observer observer = code.isObserved() ? observations::add : Observer.NONE;
    Task task =
        new Task(
            new StageContext(code.id(), code.partitions(), code.properties(), observer),
            this,
            execution,
            wire.serializer(),
            new Attempt(
                spark.attemptId(),
                input.partition(),
                spark.attemptNumber(),
                spark.stageAttemptNumber(),
                spark::isKilled,
                spark::claimOutput));
    Outcome<Object> outcome = task.run(0, () -> ownStage(task));
    if (!(outcome instanceof Success<Object> success)) {
      throw crash(
          outcome instanceof Failure<Object> failure
              ? failure.cause()
              : ((Loss<Object>) outcome).cause());
    }
    try {
      byte[] report =
          wire.write(
              new Messages.Report(
                  summary(success.result()), fills, success.accumulations(), observations));
      MapOutput rows = code.reducers() > 0 ? (MapOutput) success.result() : null;
      return new TaskOutput(
          report,
          rows,
          input.partition(),
          code.reducers(),
          new TaskScope(execution, wire.serializer(), Observer.NONE, task::checkCancelled));
    } catch (Throwable failure) {
      success.discard();
      throw crash(failure);
    }
  }

  @Override
  public Source source(int entry, int partition) {
    return requireNonNull(input.sources().get(new Stage.Place(entry, partition)));
  }

  @Override
  public List<MapOutput> mapOutputs(Site site) {
    try {
      return new Transfer(site.scope())
          .receive(spark.shuffle(site.entry(), site.partition()), site.partition());
    } catch (Exception e) {
      // So that a function which catches it cannot end the task well with rows missing.
      site.task()
          .lose(e instanceof RuntimeException own ? own : new IllegalStateException(e.toString()));
      throw e;
    }
  }

  /** The first piece holds the number of rows, and then the {@link Messages.Fill}s behind them. */
  @Override
  public Operator cached(Site site, CacheLevel level) {
    Messages.CacheState cache = requireNonNull(code.caches().get(site.entry()));
    int known = fills.size();
    Iterator<Object> pieces =
        spark.cached(site.entry(), site.partition(), () -> fill(site, level, cache));
    ByteBuffer head = ByteBuffer.wrap((byte[]) pieces.next());
    long rows = head.getLong();
    if (cache.counted().get(site.partition())) {
      fills.subList(known, fills.size()).clear();
    } else if (fills.size() == known) {
      byte[] behind = new byte[head.remaining()];
      head.get(behind);
      Collections.addAll(fills, (Messages.Fill[]) wire.read(behind));
    }
    return new CachePieces(site.scope()).read(map(pieces, stored::fromStore), rows);
  }

  @Override
  public @Nullable MapOutput takeSampled(int entry, int partition) {
    return null;
  }

  private Stage<Object> ownStage(Task task) {
    Stage<Object> stage = task.accumulatingIn(ofStage, stageCode::copyOfStage);
    ofStage.forEach(task::accumulate);
    return stage;
  }

  private Iterator<Object> fill(Site site, CacheLevel level, Messages.CacheState cache) {
    int first = fills.size();
    List<Accumulation> added = new ArrayList<>();
    StoredRows rows = store(site, level, added);
    fills.add(new Messages.Fill(cache.id(), site.partition(), added));
    byte[] behind = wire.write(fills.subList(first, fills.size()).toArray(Messages.Fill[]::new));
    byte[] head =
        ByteBuffer.allocate(Long.BYTES + behind.length).putLong(rows.rows()).put(behind).array();
    Iterator<Object> pieces = new CachePieces(site.scope()).of(rows, level != CacheLevel.COPIES);
    rows.close(); // Its reader keeps it until the last piece.
    return new Iterator<>() {
      private boolean isFirst = true;

      @Override
      public boolean hasNext() {
        return isFirst || pieces.hasNext();
      }

      @Override
      public Object next() {
        Object piece = isFirst ? head : pieces.next();
        isFirst = false;
        return stored.toStore(piece);
      }
    };
  }

  /**
   * Computes a cached partition, and moves what that adds to accumulators into {@code added}. Rows
   * that do not fit the heap are computed as they are read, so their additions stay the task's. So
   * do those that a function could miss, as on Spark.
   */
  private StoredRows store(Site site, CacheLevel level, List<Accumulation> added) {
    boolean staysWithTask = !ofStage.isEmpty() && stageCode.readsAccumulators(site.stage());
    TaskAccumulators accumulators = new TaskAccumulators(wire, staysWithTask ? List.of() : ofStage);
    Runnable restore = accumulators.setAside();
    try {
      StoredRows rows =
          site.scope().closeWithTask(site.task().accumulatingIn(added, () -> site.store(level)));
      if (rows.isComplete()) {
        added.addAll(accumulators.take());
      }
      return rows;
    } finally {
      restore.run();
    }
  }

  private @Nullable Object summary(@Nullable Object result) {
    if (code.reducers() > 0 && result instanceof MapOutput output) {
      BitSet filled = new BitSet();
      IntStream.range(0, code.reportsFilled() ? code.reducers() : 0)
          .filter(output::hasRows)
          .forEach(filled::set);
      return filled;
    }
    return result instanceof List<?> rows
        ? new Messages.RowList(wire.writeRow(rows.toArray()))
        : result;
  }

  private TaskFailure crash(Throwable cause) {
    int attempts = spark.attemptNumber() + 1;
    try {
      return new TaskFailure(
          cause, wire.write(new Messages.Crash(input.partition(), attempts, cause, observations)));
    } catch (Exception notSerializable) {
      return new TaskFailure(
          cause, wire.write(new Messages.Crash(input.partition(), attempts, null, observations)));
    }
  }

  private static Iterator<Object> map(Iterator<Object> pieces, Function<Object, Object> convert) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return pieces.hasNext();
      }

      @Override
      public Object next() {
        return convert.apply(pieces.next());
      }
    };
  }
}
