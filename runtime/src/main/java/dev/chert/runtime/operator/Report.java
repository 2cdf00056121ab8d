package dev.chert.runtime.operator;

import dev.chert.lowering.Lowerer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects one task's share of what an {@link Observer} is told. */
final class Report {
  /** The counters of one operator. */
  static final class Meter {
    private final String name;
    long rows;
    long replayedRows;
    long spilledBytes;
    private long nanos;

    private Meter(String name) {
      this.name = name;
    }
  }

  private final Observer observer;
  private final Lowerer lowerer;
  private final List<Meter> meters = new ArrayList<>();

  /** Time that some meter has been charged with already. */
  private long chargedNanos;

  Report(Observer observer, Lowerer lowerer) {
    this.observer = observer;
    this.lowerer = lowerer;
  }

  void lowered(String name, Object function, Supplier<String> description) {
    if (isWanted()) {
      // Tasks share what was lowered, and a description is not safe to work out from two at once.
      synchronized (lowerer) {
        observer.function(name, lowerer.sourceOf(function), "lowered to " + description.get());
      }
    }
  }

  void called(String name, Object function, String reason) {
    if (isWanted()) {
      observer.function(name, lowerer.sourceOf(function), "called: " + reason);
    }
  }

  Meter meter(String name) {
    Meter meter = new Meter(name);
    if (isWanted()) {
      meters.add(meter);
    }
    return meter;
  }

  /** Counts an operator's rows and time. Objects are computed lazily, on their reader's time. */
  Operator measured(Meter meter, Operator operator) {
    if (!isWanted()) {
      return operator;
    }
    return demand -> {
      Rows rows = timed(meter, () -> operator.next(demand));
      if (rows instanceof Rows.Columns columns) {
        meter.rows += columns.batch().size();
      } else if (rows instanceof Rows.Boxed boxed) {
        return new Rows.Boxed(Iterators.counted(boxed.iterator(), () -> meter.rows++));
      }
      return rows;
    };
  }

  <T extends @Nullable Object> T timed(Meter meter, Supplier<T> work) {
    long chargedBefore = chargedNanos;
    long start = System.nanoTime();
    try {
      return work.get();
    } finally {
      long elapsed = System.nanoTime() - start;
      meter.nanos += elapsed - (chargedNanos - chargedBefore);
      chargedNanos = chargedBefore + elapsed;
    }
  }

  void finish() {
    for (Meter meter : meters) {
      observer.operator(
          meter.name, meter.rows, meter.replayedRows, meter.nanos, meter.spilledBytes);
    }
    meters.clear();
  }

  private boolean isWanted() {
    return observer != Observer.NONE;
  }
}
