package org.apache.spark.input;

import dev.chert.facade.Failures;
import dev.chert.runtime.io.LocalPaths;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.Serializable;
import java.nio.file.Files;

/** A file of {@code binaryFiles}, which is not read until it is opened. */
public class PortableDataStream implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String uri;

  /** Not Spark's. */
  public PortableDataStream(String uri) {
    this.uri = uri;
  }

  public String getPath() {
    return uri;
  }

  /** The caller closes it. */
  public DataInputStream open() {
    return new DataInputStream(
        new BufferedInputStream(Failures.call(() -> Files.newInputStream(LocalPaths.toPath(uri)))));
  }

  public byte[] toArray() {
    return Failures.call(() -> Files.readAllBytes(LocalPaths.toPath(uri)));
  }
}
