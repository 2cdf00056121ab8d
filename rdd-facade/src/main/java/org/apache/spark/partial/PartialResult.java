package org.apache.spark.partial;

import dev.chert.facade.Failures;
import java.util.concurrent.CompletableFuture;
import scala.Function1;
import scala.runtime.BoxedUnit;

/** What an approximate action knew when its time was up, and the exact answer once there is one. */
public class PartialResult<R> {
  private final R initial;
  private final boolean initialIsFinal;
  private final CompletableFuture<R> exact = new CompletableFuture<>();

  public PartialResult(R initial, boolean initialIsFinal) {
    this.initial = initial;
    this.initialIsFinal = initialIsFinal;
    if (initialIsFinal) {
      exact.complete(initial);
    }
  }

  public R initialValue() {
    return initial;
  }

  public boolean isInitialValueFinal() {
    return initialIsFinal;
  }

  /** Waits for the job to end. */
  public R getFinalValue() {
    return Failures.await(exact);
  }

  public void setFinalValue(R value) {
    exact.complete(value);
  }

  public void setFailure(Exception failure) {
    exact.completeExceptionally(failure);
  }

  public PartialResult<R> onComplete(Function1<R, BoxedUnit> handler) {
    var unused = exact.thenAccept(handler::apply);
    return this;
  }

  public void onFail(Function1<Exception, BoxedUnit> handler) {
    var unused =
        exact.whenComplete(
            (value, failure) -> {
              if (failure instanceof Exception exception) {
                handler.apply(exception);
              }
            });
  }

  public <T> PartialResult<T> map(Function1<R, T> function) {
    PartialResult<T> mapped = new PartialResult<>(function.apply(initial), initialIsFinal);
    var unused =
        exact.whenComplete(
            (value, failure) -> {
              try {
                mapped.setFinalValue(function.apply(getFinalValue()));
              } catch (Exception e) {
                mapped.setFailure(e);
              }
            });
    return mapped;
  }

  @Override
  public String toString() {
    return exact.isDone() && !exact.isCompletedExceptionally()
        ? "(final: " + exact.join() + ")"
        : "(partial: " + initial + ")";
  }
}
