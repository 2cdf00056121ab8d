package dev.chert.runtime.report;

import static java.util.stream.Collectors.joining;

import dev.chert.runtime.operator.Observer;
import dev.chert.runtime.stage.Instruction;
import dev.chert.runtime.stage.Stage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Gathers what a stage's tasks observe, and lays it out. */
final class StageReport implements Observer {
  private record Totals(long rows, long replayedRows, long nanos, long spilledBytes) {
    Totals plus(Totals other) {
      return new Totals(
          rows + other.rows,
          replayedRows + other.replayedRows,
          nanos + other.nanos,
          spilledBytes + other.spilledBytes);
    }
  }

  private final String heading;
  private final List<String> plan = new ArrayList<>();
  private final Set<String> functions = new LinkedHashSet<>();
  private final Map<String, Totals> operators = new LinkedHashMap<>();

  StageReport(
      int id,
      int tasks,
      List<Stage.Entry> entries,
      Map<Integer, Integer> writerByEntry,
      String ending) {
    heading = "Stage " + id + ", " + tasks + (tasks == 1 ? " task" : " tasks");
    for (int i = 0; i < entries.size(); i++) {
      plan.add((i + 1) + ". " + describe(entries.get(i), i, writerByEntry));
    }
    plan.add((entries.size() + 1) + ". " + ending);
  }

  @Override
  public synchronized void function(String name, String source, String outcome) {
    functions.add(name + " at " + source + ": " + outcome);
  }

  @Override
  public synchronized void operator(
      String name, long rows, long replayedRows, long nanos, long spilledBytes) {
    operators.merge(name, new Totals(rows, replayedRows, nanos, spilledBytes), Totals::plus);
  }

  synchronized void appendTo(StringBuilder text) {
    line(text, 1, heading);
    plan.forEach(entry -> line(text, 2, entry));
    functions.forEach(function -> line(text, 2, function));
    if (!operators.isEmpty()) {
      line(text, 2, row("rows", "replayed", "task ms", "spilled bytes", "operator"));
    }
    operators.forEach(
        (name, totals) ->
            line(
                text,
                2,
                row(
                    count(totals.rows),
                    count(totals.replayedRows),
                    String.format(Locale.ROOT, "%,.1f", totals.nanos / 1e6),
                    count(totals.spilledBytes),
                    name)));
  }

  private static String describe(Stage.Entry entry, int position, Map<Integer, Integer> writers) {
    String name = entry.instruction().name();
    if (entry.instruction() instanceof Instruction.ReadShuffle) {
      Integer writer = writers.get(position);
      return name + (writer == null ? " of another job" : " of stage " + writer);
    }
    if (entry.inputs().isEmpty() || entry.inputs().equals(List.of(position - 1))) {
      return name;
    }
    return entry.inputs().stream()
        .map(input -> String.valueOf(input + 1))
        .collect(joining(", ", name + " of ", ""));
  }

  private static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  private static String row(String rows, String replayed, String time, String spill, String name) {
    return "%13s %10s %10s %14s  %s".formatted(rows, replayed, time, spill, name);
  }

  /** Paths and constants come from the program, so they may not steer the terminal. */
  private static void line(StringBuilder text, int indent, String line) {
    text.append("  ".repeat(indent));
    line.chars()
        .forEach(c -> text.append(Character.isISOControl(c) ? "\\u%04x".formatted(c) : (char) c));
    text.append(System.lineSeparator());
  }
}
