package dev.chert.facade.hadoop;

import dev.chert.facade.Failures;
import dev.chert.runtime.Engine;
import dev.chert.runtime.io.RowFiles;
import dev.chert.runtime.plan.Node;
import dev.chert.runtime.stage.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.util.SerializableConfiguration;

/** The checkpoints of {@link RowFiles}, on any of Hadoop's file systems. */
public final class HadoopCheckpoints {
  private HadoopCheckpoints() {}

  /** Creates a directory in {@code parent}, and returns its full name. */
  public static String createDirectory(HadoopSettings hadoop, String parent, String name)
      throws IOException {
    Path directory = new Path(parent, name);
    FileSystem files = directory.getFileSystem(hadoop.configuration());
    require(files.mkdirs(directory), "create " + directory);
    return files.makeQualified(directory).toString();
  }

  /** Writes {@code node} to a new directory, and returns a node that reads it. */
  public static Node save(Engine engine, HadoopSettings hadoop, Node node, String directory)
      throws IOException {
    var shared = new SerializableConfiguration(hadoop.configuration());
    Path attempts = new Path(directory, "_temporary");
    FileSystem files = attempts.getFileSystem(shared.value());
    List<String> written =
        engine.run(
            node,
            (task, rows) -> {
              Path file = new Path(directory, "_temporary/" + task.id());
              try (OutputStream out = file.getFileSystem(shared.value()).create(file)) {
                RowFiles.write(task, rows, out);
              }
              return file.toString();
            });
    for (int partition = 0; partition < written.size(); partition++) {
      Path part = part(directory, partition);
      require(files.rename(new Path(written.get(partition)), part), "create " + part);
    }
    files.delete(attempts, /* recursive= */ true);
    files.create(new Path(directory, "_SUCCESS")).close();
    return read(hadoop, directory);
  }

  public static Node read(HadoopSettings hadoop, String directory) {
    Configuration conf = hadoop.configuration();
    return Node.scan("checkpoint " + directory, () -> Failures.call(() -> parts(conf, directory)));
  }

  private static List<Source> parts(Configuration conf, String directory) throws IOException {
    var shared = new SerializableConfiguration(conf);
    FileSystem files = new Path(directory).getFileSystem(conf);
    require(files.exists(new Path(directory, "_SUCCESS")), "find a checkpoint in " + directory);
    int count =
        files.listStatus(new Path(directory), file -> file.getName().startsWith("part-")).length;
    List<Source> parts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int partition = i;
      parts.add(
          scope -> {
            Path file = part(directory, partition);
            return RowFiles.rows(scope, file.getFileSystem(shared.value()).open(file));
          });
    }
    return parts;
  }

  private static Path part(String directory, int partition) {
    return new Path(directory, String.format(Locale.ROOT, "part-%05d", partition));
  }

  private static void require(boolean succeeded, String action) throws IOException {
    if (!succeeded) {
      throw new IOException("Cannot " + action);
    }
  }
}
