package org.apache.spark;

import dev.chert.facade.Driver;
import java.io.File;

/** Finds the files that were given to {@link SparkContext#addFile}. */
public final class SparkFiles {
  private SparkFiles() {}

  public static String get(String name) {
    return new File(getRootDirectory(), name).getAbsolutePath();
  }

  public static String getRootDirectory() {
    Driver driver = Driver.active();
    if (driver == null) {
      throw new IllegalStateException("SparkFiles needs a running SparkContext");
    }
    return driver.addedFiles().directory().toString();
  }
}
