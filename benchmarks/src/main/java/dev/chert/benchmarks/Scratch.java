package dev.chert.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** A directory for what one run writes, removed on closing. */
public record Scratch(Path directory) implements AutoCloseable {
  public static Scratch create() throws IOException {
    return new Scratch(Files.createTempDirectory("chert-benchmark"));
  }

  /** Where the job may save. Nothing is there yet. */
  public Path output() {
    return directory.resolve("out");
  }

  /** The CRC-32 of the saved files, in name order, without Hadoop's markers and checksums. */
  public long checksum() throws IOException {
    CRC32 crc = new CRC32();
    try (Stream<Path> files = Files.walk(output())) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        if (!file.getFileName().toString().matches("[._].*")) {
          try (InputStream in = new CheckedInputStream(Files.newInputStream(file), crc)) {
            in.transferTo(OutputStream.nullOutputStream());
          }
        }
      }
    }
    return crc.getValue();
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
