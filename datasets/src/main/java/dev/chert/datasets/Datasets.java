package dev.chert.datasets;

import dev.chert.datasets.Series.Part;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Writes the benchmarks' input. Files that exist are kept, so give each scale its own directory.
 */
public final class Datasets {
  /** Above this, the lines of the largest file no longer fit an int. */
  private static final int MAX_SCALE = 200;

  private Datasets() {}

  public static void writeMissing(Path directory, double scale) throws IOException {
    writeMissing(directory, scale, name -> true);
  }

  /** Writes only the files whose names are {@code wanted}. */
  public static void writeMissing(Path directory, double scale, Predicate<String> wanted)
      throws IOException {
    if (!(scale > 0 && scale <= MAX_SCALE)) {
      throw new IllegalArgumentException("the scale must be above 0 and at most " + MAX_SCALE);
    }
    List<Series> all = new ArrayList<>(List.of(ReferenceData.series(scale)));
    all.addAll(new FieldData(scale).series());
    List<Part> missing =
        all.stream()
            .flatMap(series -> series.parts().stream())
            .filter(part -> wanted.test(part.name()))
            .filter(part -> !Files.exists(directory.resolve(part.name())))
            .toList();
    long bytes = missing.stream().mapToLong(Part::estimatedBytes).sum();
    try (Output output = new Output(directory, bytes)) {
      all.parallelStream().forEach(series -> write(series, missing, output));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static void write(Series series, List<Part> missing, Output output) {
    long left = series.parts().stream().filter(missing::contains).count();
    for (int next = 0; left > 0; next++) {
      Part part = series.parts().get(next);
      if (missing.contains(part)) {
        output.write(
            part.name(),
            out -> {
              for (long from = 0; from < part.lines(); from += Line.CHUNK) {
                long to = Math.min(part.lines(), from + Line.CHUNK);
                out.accept(part.line().chunk(series.random(), from, to));
              }
            });
        left--;
      } else {
        // The next file starts where this one's draws end.
        for (long i = 0; i < part.lines(); i++) {
          part.line().make(series.random(), i);
        }
      }
    }
  }
}
