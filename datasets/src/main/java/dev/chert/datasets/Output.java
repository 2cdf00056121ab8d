package dev.chert.datasets;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A directory with room for what is to come. Its files appear whole or not at all. */
final class Output implements AutoCloseable {
  /** The launcher sets this when stderr is a terminal. */
  private static final boolean SHOW_PROGRESS = Boolean.getBoolean("spark.chert.progress");

  interface Sink {
    void accept(byte[] chunk) throws IOException;
  }

  interface Content {
    void writeTo(Sink out) throws IOException;
  }

  private final Path directory;
  private final long expected;
  private long written;
  private long shownPercent = -1;

  Output(Path directory, long expected) throws IOException {
    this.directory = Files.createDirectories(directory);
    this.expected = expected;
    long free = Files.getFileStore(directory).getUsableSpace();
    if (free < expected) {
      throw new IllegalArgumentException(
          "the data needs "
              + Sizes.show(expected)
              + ", and "
              + directory
              + " has "
              + Sizes.show(free)
              + " free");
    }
  }

  /** Several threads may each write a file. */
  void write(String name, Content content) {
    // Spark skips names that start with an underscore.
    Path partial = directory.resolve("_" + name + "." + ProcessHandle.current().pid());
    partial.toFile().deleteOnExit();
    try {
      try (OutputStream out = Files.newOutputStream(partial)) {
        content.writeTo(
            chunk -> {
              out.write(chunk);
              advance(chunk.length);
            });
      }
      Files.move(partial, directory.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized void advance(long bytes) {
    written += bytes;
    long percent = Math.min(100, 100 * written / Math.max(1, expected));
    if (SHOW_PROGRESS && percent > shownPercent) {
      shownPercent = percent;
      System.err.printf("\rwriting %s of data: %d%%", Sizes.show(expected), percent);
    }
  }

  @Override
  public synchronized void close() {
    if (shownPercent >= 0) {
      System.err.print("\r\033[K");
    }
  }
}
