package dev.chert.runtime.report;

import java.util.function.Consumer;

/** Writes to the user's terminal for all jobs of an engine, keeping one line for progress. */
public final class Reporter {
  private static final int BAR_WIDTH = 40;

  private final boolean explains;
  private final boolean showsProgress;
  private final Consumer<String> out;
  private String shown = "";

  public Reporter(boolean explains, boolean showsProgress, Consumer<String> out) {
    this.explains = explains;
    this.showsProgress = showsProgress;
    this.out = out;
  }

  public JobReport startJob(int id) {
    return new JobReport(this, id, explains);
  }

  synchronized void drawProgress(int stage, int finished, int tasks) {
    if (showsProgress) {
      int filled = (int) ((long) finished * BAR_WIDTH / tasks);
      String bar = "=".repeat(filled) + " ".repeat(BAR_WIDTH - filled);
      show("Stage " + stage + " [" + bar + "] " + finished + "/" + tasks);
    }
  }

  synchronized void clearProgress() {
    show("");
  }

  synchronized void print(String text) {
    clearProgress();
    out.accept(text);
  }

  /** Leaves the cursor at the start of the line, so that the program's own output overwrites it. */
  private void show(String line) {
    if (!line.equals(shown)) {
      out.accept("\r" + line + " ".repeat(Math.max(0, shown.length() - line.length())) + "\r");
      shown = line;
    }
  }
}
