package dev.chert.facade.hadoop;

import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** Single files on any of Hadoop's file systems. */
public final class HadoopFiles {
  private HadoopFiles() {}

  public static String name(String uri) {
    return new Path(uri).getName();
  }

  public static void download(HadoopSettings hadoop, String uri, java.nio.file.Path target)
      throws IOException {
    Path source = new Path(uri);
    source
        .getFileSystem(hadoop.configuration())
        .copyToLocalFile(false, source, new Path(target.toUri()), true);
  }
}
