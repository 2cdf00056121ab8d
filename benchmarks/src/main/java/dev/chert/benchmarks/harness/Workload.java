package dev.chert.benchmarks.harness;

import dev.chert.benchmarks.Repeats;
import dev.chert.benchmarks.Timing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Something to time. */
sealed interface Workload permits TimedJob, WholeProgram {
  String name();

  /** The groups that select it, and whose means it counts in. */
  List<String> groups();

  /** The files whose lines and bytes give the rates. */
  List<Path> inputs();

  /** Whether the timed part reads the inputs' bytes, and not a cache of their rows. */
  boolean readsInputs();

  /** An {@link IOException} says why it failed. */
  Timing measure(Launcher launcher, Repeats repeats) throws IOException;
}
