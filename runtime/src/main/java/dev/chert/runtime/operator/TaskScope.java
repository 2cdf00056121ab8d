package dev.chert.runtime.operator;

import dev.chert.lowering.Lowerer;
import dev.chert.lowering.Unchecked;
import dev.chert.lowering.shape.Codec;
import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import dev.chert.memory.Region;
import dev.chert.vector.program.CompiledProgram;
import dev.chert.vector.program.Runner;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One attempt at a task. Closing it frees all that the task's operators hold, at any point. */
public final class TaskScope implements AutoCloseable {
  private final Execution execution;
  private final RowSerializer serializer;
  private final Runnable checkCancelled;
  private final Region region;
  private final Report report;
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();
  private final Map<Shape, Codec> codecs = new HashMap<>();
  private @Nullable KeyFunction looseHash;
  private long rowsMet;
  private boolean closed;

  /** {@code checkCancelled} is run once per batch, and throws to end the task. */
  public TaskScope(
      Execution execution, RowSerializer serializer, Observer observer, Runnable checkCancelled) {
    this.execution = execution;
    this.serializer = serializer;
    this.checkCancelled = checkCancelled;
    this.region = new Region(execution.budget());
    this.report = new Report(observer, execution.lowerer());
  }

  public void closeWithTask(AutoCloseable resource) {
    resources.push(resource);
  }

  @Override
  public void close() {
    closed = true;
    try (region) {
      report.finish();
      closeResources();
    }
  }

  private void closeResources() {
    Exception failure = null;
    while (!resources.isEmpty()) {
      try {
        resources.pop().close();
      } catch (Exception e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw Unchecked.rethrow(failure);
    }
  }

  Region region() {
    return region;
  }

  Tuning tuning() {
    return execution.tuning();
  }

  RowModel model() {
    return execution.model();
  }

  Lowerer lowerer() {
    return execution.lowerer();
  }

  Shapes shapes() {
    return execution.lowerer().shapes();
  }

  RowSerializer serializer() {
    return serializer;
  }

  Report report() {
    return report;
  }

  int batchRows() {
    return tuning().batchRows();
  }

  void checkCancelled() {
    checkCancelled.run();
  }

  /** An iterator that a user's function kept must not read memory that was freed. */
  void checkOpen() {
    if (closed) {
      throw new IllegalStateException("A partition's iterator was used after its task had ended");
    }
  }

  /** Notes rows that the task has met, or is about to. */
  void meet(long rows) {
    rowsMet += rows;
  }

  boolean worthLowering() {
    return tuning().lowers() && rowsMet >= tuning().minRows();
  }

  /** Why not, while {@link #worthLowering} is false. */
  String whyNotLowering() {
    return tuning().lowers()
        ? "too few rows to gain from lowering"
        : "spark.chert.lowering is false";
  }

  Codec codec(Shape shape) {
    return codecs.computeIfAbsent(shape, key -> Codec.of(key, region));
  }

  KeyFunction looseHash() {
    if (looseHash == null) {
      looseHash = new KeyFunction(this, model().looseHash());
    }
    return looseHash;
  }

  Runner runner(CompiledProgram program) {
    return new Runner(program, region, tuning().replayEvery());
  }
}
