package dev.chert.runtime.report;

import dev.chert.runtime.operator.Observer;
import dev.chert.runtime.stage.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Follows one job, on the thread that drives it. */
public final class JobReport {
  /** A bar that only flashes by helps nobody. */
  private static final long PROGRESS_DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final Reporter reporter;
  private final int id;
  private final boolean explains;
  private final long startNanos = System.nanoTime();
  private final List<StageReport> stages = new ArrayList<>();

  JobReport(Reporter reporter, int id, boolean explains) {
    this.reporter = reporter;
    this.id = id;
    this.explains = explains;
  }

  /**
   * Returns what the tasks of the stage report to.
   *
   * @param writerByEntry for entries that read a shuffle written in this job, the writing stage
   * @param ending what becomes of the stage's rows
   */
  public Observer startStage(
      int stage,
      int tasks,
      List<Stage.Entry> entries,
      Map<Integer, Integer> writerByEntry,
      String ending) {
    if (!explains) {
      return Observer.NONE;
    }
    StageReport report = new StageReport(stage, tasks, entries, writerByEntry, ending);
    stages.add(report);
    return report;
  }

  public void progress(int stage, int finished, int tasks) {
    if (System.nanoTime() - startNanos > PROGRESS_DELAY_NANOS) {
      reporter.drawProgress(stage, finished, tasks);
    }
  }

  /** Prints the explanation in one piece, so that concurrent jobs do not mix. */
  public void end() {
    if (System.nanoTime() - startNanos > PROGRESS_DELAY_NANOS) {
      reporter.clearProgress();
    }
    if (!stages.isEmpty()) {
      double millis = (System.nanoTime() - startNanos) / 1e6;
      StringBuilder text = new StringBuilder();
      text.append(String.format(Locale.ROOT, "Job %d (%,.1f ms)%n", id, millis));
      stages.forEach(stage -> stage.appendTo(text));
      reporter.print(text.toString());
    }
  }
}
