package org.apache.spark.util;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** Stands in for an internal class that Spark's Java suites call. */
public final class Utils {
  private Utils() {}

  public static File createTempDir() throws IOException {
    Path parent = Files.createDirectories(Path.of("target", "spark-suites-scratch"));
    return Files.createTempDirectory(parent, "case").toRealPath().toFile();
  }

  public static void deleteRecursively(File directory) throws IOException {
    FileUtils.deleteDirectory(directory);
  }
}
