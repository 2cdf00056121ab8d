package dev.chert.runtime.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A private directory, made on first use and removed at close or when the JVM exits. */
public final class ScratchDirectory implements AutoCloseable {
  private final Path parent;
  private final String prefix;
  private @Nullable Path path;
  private @Nullable Thread exitHook;
  private boolean closed;

  /** In the first of the comma-separated {@code parents}, or else in the JVM's temporary one. */
  public ScratchDirectory(@Nullable String parents) {
    this(
        Path.of(parents == null ? System.getProperty("java.io.tmpdir") : parents.split(",", 2)[0]),
        "chert-");
  }

  ScratchDirectory(Path parent, String prefix) {
    this.parent = parent;
    this.prefix = prefix;
  }

  public synchronized Path path() {
    checkOpen();
    if (path == null) {
      try {
        path = Files.createTempDirectory(createDirectories(parent), prefix);
      } catch (IOException e) {
        throw new UncheckedIOException(
            new IOException("Cannot create a directory in " + parent + ": " + e, e));
      }
      Thread hook = new Thread(this::remove, "chert-cleanup");
      unlessExiting(() -> Runtime.getRuntime().addShutdownHook(hook));
      exitHook = hook;
    }
    return path;
  }

  /** Renames something from in here to {@code target}, unless its removal has begun. */
  synchronized void moveOut(Path inside, Path target) throws IOException {
    checkOpen();
    Files.move(inside, target);
  }

  @Override
  public synchronized void close() {
    remove();
    Thread hook = exitHook;
    if (hook != null) {
      unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(hook));
    }
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException("The scratch directory has been removed");
    }
  }

  private synchronized void remove() {
    closed = true;
    if (path != null) {
      try {
        delete(path);
      } catch (IOException e) {
        System.err.println("chert: could not remove " + path + ": " + e);
      }
    }
  }

  /** Unlike the JDK's before 19, this accepts a link to a directory. */
  private static Path createDirectories(Path directory) throws IOException {
    return Files.isDirectory(directory) ? directory : Files.createDirectories(directory);
  }

  /** Follows no links. A cancelled task may still add a file, and then it starts over. */
  private static void delete(Path path) throws IOException {
    try {
      if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
          for (Path entry : entries) {
            delete(entry);
          }
        }
      }
      Files.delete(path);
    } catch (DirectoryNotEmptyException grew) {
      delete(path);
    } catch (NoSuchFileException alreadyGone) {
      // That was the aim.
    }
  }

  private static void unlessExiting(Runnable changeHooks) {
    try {
      changeHooks.run();
    } catch (IllegalStateException exiting) {
      // The program's own exit hook is running; closing removes the directory.
    }
  }
}
