package dev.chert.benchmarks;

import java.nio.file.Path;

/** The timed part of a benchmark. */
public interface Job {
  /** Returns the answer, or {@code output} after saving files there. */
  Object run(Path output);
}
