package dev.chert.datasets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetsTest {
  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void aFileDependsOnItsSeedAndNotOnTheThreads(Kind kind) throws IOException {
    String one = write(kind, "one", "--threads=1");
    assertEquals(one, write(kind, "three", "--threads=3"));
    assertNotEquals(one, write(kind, "other", "--seed=2"));
    assertTrue(one.endsWith("\n"));
    int missing = (1 << 20) - one.length();
    assertTrue(missing >= 0 && missing < 200, () -> missing + " bytes short");
  }

  @Test
  void refusesToOverwrite() throws IOException {
    Path file = Files.writeString(directory.resolve("mine"), "mine");
    assertEquals(1, Commands.execute(new DataCommand(), "text", "--out=" + file));
    assertEquals("mine", Files.readString(file));
  }

  @Test
  void refusesWhatTheDiskCannotHold() throws IOException {
    long tooMuch = Files.getFileStore(directory).getTotalSpace() + 1;
    assertThrows(IllegalArgumentException.class, () -> new Output(directory, tooMuch));
  }

  /** Each file is written alone, so the draws of the files before it must have been skipped. */
  @ParameterizedTest
  @CsvSource({
    "prose.txt,2500549349",
    "clicks.csv,3278892658",
    "records.txt,3917002046",
    "points.txt,352159208"
  })
  void theReferenceFilesNeverChange(String name, long checksum) throws IOException {
    Datasets.writeMissing(directory, 0.001, name::equals);
    assertEquals(List.of(name), List.of(directory.toFile().list()));
    CRC32 crc = new CRC32();
    crc.update(Files.readAllBytes(directory.resolve(name)));
    assertEquals(checksum, crc.getValue());
  }

  @ParameterizedTest
  @CsvSource({"7,7", "2K,2048", "1.5mb,1572864", "10g,10737418240"})
  void readsSizes(String size, long bytes) {
    assertEquals(bytes, Sizes.parse(size));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0", "-1g", "g", "10x", "9999999999t"})
  void refusesOtherSizes(String size) {
    assertThrows(IllegalArgumentException.class, () -> Sizes.parse(size));
  }

  private String write(Kind kind, String name, String option) throws IOException {
    Path file = directory.resolve(name);
    assertEquals(
        0,
        Commands.execute(new DataCommand(), kind.toString(), "--size=1m", "--out=" + file, option));
    return Files.readString(file);
  }
}
