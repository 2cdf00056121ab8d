package org.apache.spark.input;

import dev.chert.facade.Failures;
import dev.chert.facade.hadoop.HadoopFiles;
import dev.chert.runtime.io.LocalPaths;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** A file of {@code binaryFiles}, which is not read until it is opened. */
public class PortableDataStream implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String uri;
  private final @Nullable SerializableConfiguration hadoop;

  /** Not Spark's. Without a configuration, the file is local and is read without Hadoop. */
  public PortableDataStream(String uri, @Nullable SerializableConfiguration hadoop) {
    this.uri = uri;
    this.hadoop = hadoop;
  }

  public String getPath() {
    return uri;
  }

  public Configuration getConfiguration() {
    return hadoop == null ? new Configuration() : hadoop.value();
  }

  /** The caller closes it. */
  public DataInputStream open() {
    try {
      return hadoop == null
          ? new DataInputStream(
              new BufferedInputStream(Files.newInputStream(LocalPaths.toPath(uri))))
          : HadoopFiles.open(uri, hadoop.value());
    } catch (IOException e) {
      throw Failures.undeclared(e);
    }
  }

  public byte[] toArray() {
    try (InputStream in = open()) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw Failures.undeclared(e);
    }
  }
}
