package dev.chert.cli;

import java.io.NotSerializableException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Tells why a program failed in a few lines: the first cause, and the program's own frames. */
final class FailureReport {
  private static final int FRAMES_PER_CAUSE = 5;

  private FailureReport() {}

  static CommandException of(Throwable failure, Program program, boolean traceWasPrinted) {
    List<Throwable> causes = causes(failure);
    StringJoiner report = new StringJoiner("\n");
    Gaps gaps = causes.stream().anyMatch(FailureReport::couldBeGap) ? program.gaps() : null;
    Throwable first = causes.get(0);
    if (gaps != null && causes.stream().anyMatch(gaps::explains)) {
      report.add("the program stopped at something that Chert cannot run");
      causes.stream().flatMap(cause -> ownFrames(cause, program)).limit(1).forEach(report::add);
      return new CommandException(report.add(gaps.describe()).toString());
    }
    Set<String> shown = new HashSet<>();
    Throwable previous = null;
    for (Throwable cause : causes) {
      List<String> frames =
          ownFrames(cause, program).limit(FRAMES_PER_CAUSE).filter(shown::add).toList();
      if (previous == null) {
        report.add(cause.toString());
      } else if (!cause.getClass().getName().startsWith("org.apache.")) {
        report.add("  which caused " + headline(cause, previous));
      } else if (!frames.isEmpty()) {
        report.add("  which failed the job");
      }
      frames.forEach(report::add);
      previous = cause;
    }
    if (first instanceof OutOfMemoryError) {
      report.add(
          "The heap is "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MB; --driver-memory sets it.");
    }
    if (first instanceof NotSerializableException) {
      report.add(
          "Functions, all that they capture, and shuffled or collected rows must be Serializable.");
    }
    if (!traceWasPrinted) {
      report.add("Add --verbose for the full stack trace.");
    }
    return new CommandException(report.toString());
  }

  /** The first cause first. */
  private static List<Throwable> causes(Throwable failure) {
    List<Throwable> causes = new ArrayList<>();
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable cause = failure; cause != null && seen.add(cause); cause = cause.getCause()) {
      causes.add(0, cause);
    }
    return causes;
  }

  private static boolean couldBeGap(Throwable cause) {
    return cause instanceof LinkageError || cause instanceof ClassNotFoundException;
  }

  private static Stream<String> ownFrames(Throwable cause, Program program) {
    return Stream.of(cause.getStackTrace())
        .filter(frame -> program.owns(frame.getClassName()))
        .map(frame -> "    at " + frame);
  }

  /** The exception's first line, up to where it starts to repeat its cause. */
  private static String headline(Throwable wrapper, Throwable cause) {
    String line = wrapper.toString().lines().findFirst().orElse("");
    int repeat = line.indexOf(cause.getClass().getName(), 1);
    return (repeat < 0 ? line : line.substring(0, repeat)).replaceFirst("[: ]+$", "");
  }
}
