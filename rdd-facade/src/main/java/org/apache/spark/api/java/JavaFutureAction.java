package org.apache.spark.api.java;

import java.util.List;
import java.util.concurrent.Future;

/** An action that runs in the background. Cancelling it cancels its jobs. */
public interface JavaFutureAction<T> extends Future<T> {
  /** The jobs that it has started so far. */
  List<Integer> jobIds();
}
