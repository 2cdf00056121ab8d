package dev.chert.facade.hadoop;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapred.InvalidInputException;

/** The exceptions of Hadoop's that programs catch, apart so that only a failure loads them. */
public final class HadoopFailures {
  private HadoopFailures() {}

  public static Throwable missingInput(String message, boolean newApi) {
    List<IOException> problems = List.of(new IOException(message));
    return newApi
        ? new org.apache.hadoop.mapreduce.lib.input.InvalidInputException(problems)
        : new InvalidInputException(problems);
  }

  public static Throwable outputExists(String message) {
    return new FileAlreadyExistsException(message);
  }
}
