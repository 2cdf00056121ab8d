package dev.chert.cluster.engine;

import dev.chert.runtime.stage.Stage;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A stage's {@link Messages.Code}, read once for all its tasks in an executor. Thread-safe. */
final class StageCode {
  final Messages.Code message;
  private final byte[] bytes;
  private final Wire wire;
  private volatile @Nullable Stage<Object> immutable;
  private @Nullable Boolean readsAccumulators;

  StageCode(byte[] bytes, Wire wire) {
    this.message = (Messages.Code) wire.read(bytes);
    this.bytes = bytes;
    this.wire = wire;
  }

  boolean isFrom(byte[] other) {
    return Arrays.equals(bytes, other);
  }

  /** Any copy of the stage gives the same answer. */
  synchronized boolean readsAccumulators(Stage<?> copy) {
    if (readsAccumulators == null) {
      readsAccumulators = AccumulatorReads.areIn(copy);
    }
    return readsAccumulators;
  }

  /** The same one each time, if nothing in it can change. */
  Stage<Object> copyOfStage() {
    Stage<Object> shared = immutable;
    if (shared != null) {
      return shared;
    }
    @SuppressWarnings("unchecked") // Whatever its action returns is an Object.
    Stage<Object> copy = (Stage<Object>) wire.read(message.stage());
    if (message.isImmutable()) {
      immutable = copy;
    }
    return copy;
  }
}
