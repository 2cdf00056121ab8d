package dev.chert.runtime.schedule;

import dev.chert.lowering.Unchecked;
import dev.chert.runtime.operator.MapOutput;
import dev.chert.runtime.plan.Node;
import dev.chert.runtime.plan.StagePlan;
import dev.chert.runtime.plan.StagePlan.ShuffleInput;
import dev.chert.runtime.report.JobReport;
import dev.chert.runtime.stage.Action;
import dev.chert.runtime.stage.Snapshot;
import dev.chert.runtime.stage.Stage;
import dev.chert.runtime.stage.StageRun;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One job: it plans the stages whose shuffles are missing, and starts each when its inputs are
 * there. Everything here happens on the submitting thread.
 */
final class JobRun {
  private static final long PROGRESS_INTERVAL_MILLIS = 200;

  /** A planned stage. {@code writes} is null for the last. */
  private final class Planned {
    final StagePlan plan = new StagePlan(scheduler.store);
    final @Nullable ShuffleInput writes;
    final Map<Integer, Planned> writerByEntry = new HashMap<>();
    final List<Planned> readers = new ArrayList<>();
    final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
    int missingInputs;

    /** Given when it starts, so a stage comes after those that it reads. */
    @Nullable Integer id;

    Planned(@Nullable ShuffleInput writes) {
      this.writes = writes;
    }
  }

  private final Scheduler scheduler;
  private final Submission submission;
  private final JobReport report;
  private final List<Planned> stages = new ArrayList<>();
  private final Deque<Planned> ready = new ArrayDeque<>();
  private final Set<TaskSet<?>> running = new LinkedHashSet<>();

  JobRun(Scheduler scheduler, Submission submission) {
    this.scheduler = scheduler;
    this.submission = submission;
    this.report = scheduler.reporter.startJob(submission.startJob());
  }

  <R> Snapshot<?> run(
      Node node, List<Integer> partitions, Action<R> action, ObjIntConsumer<R> onResult) {
    try {
      Planned last = new Planned(null);
      stages.add(last);
      last.plan.compute(node);
      // Taken first, so that a function that is not serializable fails before any work is done.
      Snapshot<Stage<R>> stage = Snapshot.of(new Stage<>(last.plan.entries(), action));
      if (partitions.isEmpty()) {
        return stage;
      }
      scheduler.store.nextEpoch();
      planShuffles();
      while (!last.ended.isDone()) {
        submission.checkCancelled();
        Planned next = ready.poll();
        if (next == null) {
          awaitEvent();
        } else if (next.writes != null) {
          startShuffle(next, next.writes);
        } else {
          start(next, stage, node.partitions(), partitions, onResult);
        }
      }
      return stage;
    } catch (InterruptedException e) {
      throw Unchecked.rethrow(e);
    } finally {
      end();
    }
  }

  private void planShuffles() {
    Map<Node, Planned> writers = new HashMap<>();
    for (int i = 0; i < stages.size(); i++) {
      Planned reader = stages.get(i);
      reader
          .plan
          .shuffles()
          .forEach(
              (entry, shuffle) -> {
                if (!shuffle.isComplete()) {
                  Planned writer = writers.computeIfAbsent(shuffle.node(), node -> plan(shuffle));
                  writer.readers.add(reader);
                  reader.writerByEntry.put(entry, writer);
                  reader.missingInputs++;
                }
              });
      if (reader.missingInputs == 0) {
        ready.add(reader);
      }
    }
  }

  private Planned plan(ShuffleInput shuffle) {
    Planned writer = new Planned(shuffle);
    stages.add(writer);
    writer.plan.feed(shuffle);
    return writer;
  }

  private void startShuffle(Planned stage, ShuffleInput shuffle) {
    CompletableFuture<?> otherWriter = shuffle.outputs().claim(stage.ended);
    if (otherWriter != null) {
      // The other job may stop halfway, so look again at what is missing once it has ended.
      var unused = otherWriter.thenRun(() -> submission.events.add(() -> ready.add(stage)));
      return;
    }
    int maps = shuffle.input().partitions();
    List<Integer> missing =
        IntStream.range(0, maps).filter(map -> !shuffle.outputs().has(map)).boxed().toList();
    if (missing.isEmpty()) {
      finish(stage);
      return;
    }
    Stage<MapOutput> work = new Stage<>(stage.plan.entries(), shuffle.shuffle().write());
    start(
        stage,
        Snapshot.of(work),
        maps,
        missing,
        (output, position) -> shuffle.outputs().put(missing.get(position), output));
  }

  private <R> void start(
      Planned stage,
      Snapshot<Stage<R>> work,
      int partitions,
      List<Integer> tasks,
      ObjIntConsumer<R> onResult) {
    int id = scheduler.nextStageId.getAndIncrement();
    stage.id = id;
    Map<Integer, Integer> writerIds = new HashMap<>();
    stage.writerByEntry.forEach(
        (entry, writer) -> writerIds.compute(entry, (key, none) -> writer.id));
    String ending = stage.writes == null ? "result" : stage.writes.shuffle().name();
    StageRun<R> run =
        new StageRun<>(
            id,
            work,
            stage.plan,
            partitions,
            tasks,
            submission.properties(),
            Thread.currentThread().getContextClassLoader(),
            report.startStage(id, tasks.size(), work.original().entries(), writerIds, ending));
    TaskSet<R> set = new TaskSet<>(run, onResult, stage.writes != null, scheduler.accumulatorLock);
    running.add(set);
    set.start(
        scheduler.runner,
        () ->
            submission.events.add(
                () -> {
                  if (running.contains(set) && set.advance()) {
                    running.remove(set);
                    finish(stage);
                  }
                }));
  }

  private void finish(Planned stage) {
    stage.plan.close();
    stage.ended.complete(null);
    if (stage.writes != null) {
      scheduler.store.nextEpoch();
    }
    for (Planned reader : stage.readers) {
      if (--reader.missingInputs == 0) {
        ready.add(reader);
      }
    }
  }

  private void awaitEvent() throws InterruptedException {
    Runnable event = submission.events.poll(PROGRESS_INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
    if (event != null) {
      event.run();
    }
    if (!running.isEmpty()) {
      TaskSet<?> oldest = running.iterator().next();
      report.progress(oldest.stageId(), oldest.finished(), oldest.size());
    }
  }

  private void end() {
    try {
      running.forEach(set -> set.cancel(submission.interruptsTasks()));
      running.forEach(TaskSet::settle);
    } finally {
      running.clear();
      for (Planned stage : stages) {
        stage.plan.close();
        stage.ended.complete(null);
      }
      report.end();
    }
  }
}
