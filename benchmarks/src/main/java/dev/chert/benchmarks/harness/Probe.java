package dev.chert.benchmarks.harness;

import dev.chert.benchmarks.Usage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Runs another main class, and at exit writes the GC time and the peak memory on a line each.
 * Usage: {@code Probe FILE CLASS [ARGUMENT...]}.
 */
public final class Probe {
  private Probe() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> report(Path.of(args[0]))));
    var main =
        Class.forName(args[1], true, Thread.currentThread().getContextClassLoader())
            .getMethod("main", String[].class);
    main.setAccessible(true);
    main.invoke(null, (Object) Arrays.copyOfRange(args, 2, args.length));
  }

  private static void report(Path file) {
    try {
      Files.writeString(file, Usage.gcMillis() + "\n" + Usage.peakBytes() + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
