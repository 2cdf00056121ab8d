package dev.chert.runtime.schedule;

import dev.chert.runtime.plan.Node;
import dev.chert.runtime.report.Reporter;
import dev.chert.runtime.stage.Action;
import dev.chert.runtime.stage.DaemonThreads;
import dev.chert.runtime.stage.StageRunner;
import dev.chert.runtime.storage.BlockStore;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes jobs from any number of threads. It has no thread of its own: each job is driven by the
 * thread that submitted it.
 */
public final class Scheduler implements AutoCloseable {
  /** How long closing waits for threads that are busy in the program's own code. */
  private static final long CLOSE_WAIT_NANOS = TimeUnit.SECONDS.toNanos(3);

  final StageRunner runner;
  final BlockStore store;
  final Reporter reporter;
  final AtomicInteger nextStageId = new AtomicInteger();
  final Object accumulatorLock = new Object();

  private final AtomicInteger nextJobId = new AtomicInteger();
  private final Set<Submission> active = new HashSet<>();
  private final ExecutorService background =
      Executors.newCachedThreadPool(new DaemonThreads("chert-job"));
  final IdentityWatch identityTests;
  private boolean closed;
  private volatile @Nullable ClassLoader taskLoader;

  @SuppressWarnings("ThreadLocalUsage") // Each engine has its own.
  private final ThreadLocal<@Nullable Submission> inBackground = new ThreadLocal<>();

  /** The maps never change, so a child thread can share its parent's. */
  @SuppressWarnings("ThreadLocalUsage") // Each engine has its own.
  private final ThreadLocal<Map<String, String>> localProperties =
      new InheritableThreadLocal<>() {
        @Override
        protected Map<String, String> initialValue() {
          return Map.of();
        }
      };

  public Scheduler(
      StageRunner runner,
      BlockStore store,
      Reporter reporter,
      @Nullable String assumedIdentityTest) {
    this.runner = runner;
    this.store = store;
    this.reporter = reporter;
    this.identityTests = new IdentityWatch(background, assumedIdentityTest);
    identityTests.meetCallers();
  }

  /**
   * Runs a job. {@code onResult} gets each result with its position in {@code partitions}, in that
   * order and on this thread, and owns it.
   */
  public <R> void run(
      Node node, List<Integer> partitions, Action<R> action, ObjIntConsumer<R> onResult) {
    Submission enclosing = inBackground.get();
    Submission submission = enclosing != null ? enclosing : open();
    try {
      store.tidy();
      identityTests.meetCallers();
      new JobRun(this, submission).run(node, partitions, action, onResult);
    } finally {
      if (enclosing == null) {
        finish(submission);
      }
    }
  }

  public synchronized <T> Job<T> async(Callable<T> actions) {
    Submission submission = open();
    identityTests.meetCallers();
    Job<T> job = new Job<>(submission);
    ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
    background.execute(
        () -> {
          Thread.currentThread().setContextClassLoader(classLoader);
          localProperties.set(submission.properties());
          try {
            job.complete(callWithin(submission, actions));
          } catch (Throwable failure) {
            job.completeExceptionally(failure);
          }
        });
    return job;
  }

  public void setTaskLoader(ClassLoader loader) {
    taskLoader = loader;
  }

  ClassLoader taskLoader() {
    ClassLoader given = taskLoader;
    return given != null ? given : Thread.currentThread().getContextClassLoader();
  }

  public Map<String, String> localProperties() {
    return localProperties.get();
  }

  public void setLocalProperty(String key, @Nullable String value) {
    Map<String, String> changed = new HashMap<>(localProperties.get());
    changed.compute(key, (sameKey, old) -> value);
    localProperties.set(Collections.unmodifiableMap(changed));
  }

  public void cancelByProperties(Predicate<Map<String, String>> matches, String reason) {
    cancel(submission -> matches.test(submission.properties()), reason);
  }

  public void cancelById(int jobId, String reason) {
    cancel(submission -> submission.jobIds().contains(jobId), reason);
  }

  public synchronized boolean isClosed() {
    return closed;
  }

  /** Refuses unless the scheduler is open, or this is a background job, which ends as cancelled. */
  public synchronized void checkOpen() {
    Submission enclosing = inBackground.get();
    if (enclosing != null) {
      enclosing.checkCancelled();
    } else if (closed) {
      throw new IllegalStateException("SparkContext has been shutdown");
    }
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      active.forEach(job -> job.cancel("because SparkContext was shut down", true));
      awaitJobs();
    }
    background.shutdown();
    runner.close();
  }

  private <T> T callWithin(Submission submission, Callable<T> actions) throws Exception {
    inBackground.set(submission);
    try {
      return actions.call();
    } finally {
      inBackground.remove();
      finish(submission);
    }
  }

  private synchronized void cancel(Predicate<Submission> matches, String reason) {
    active.stream().filter(matches).forEach(job -> job.cancel(reason, false));
  }

  private synchronized Submission open() {
    checkOpen();
    Submission submission = new Submission(localProperties.get(), nextJobId::getAndIncrement);
    active.add(submission);
    return submission;
  }

  private synchronized void finish(Submission submission) {
    active.remove(submission);
    notifyAll();
  }

  private synchronized void awaitJobs() {
    long deadline = System.nanoTime() + CLOSE_WAIT_NANOS;
    try {
      while (!active.isEmpty() && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
