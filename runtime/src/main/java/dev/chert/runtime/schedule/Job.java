package dev.chert.runtime.schedule;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Actions running in the background. Cancelling it stops their tasks. */
public final class Job<T> extends CompletableFuture<T> {
  private final Submission submission;

  Job(Submission submission) {
    this.submission = submission;
  }

  /** The ids of the jobs that its actions have run so far; the first is known from the start. */
  public List<Integer> jobIds() {
    return submission.jobIds();
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    boolean cancelled = super.cancel(mayInterruptIfRunning);
    submission.cancel("by its caller", /* interrupt= */ false);
    return cancelled;
  }
}
