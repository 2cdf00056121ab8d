package dev.chert.runtime;

import dev.chert.runtime.io.RowFiles;
import dev.chert.runtime.operator.StoredRows;
import dev.chert.runtime.plan.Node;
import dev.chert.runtime.stage.Source;
import dev.chert.runtime.storage.Blocks;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** Saves marked nodes and cuts their lineage, at the moments that Spark does. */
final class Checkpoints {
  private Checkpoints() {}

  static void toFiles(Engine engine, Node node, Path directory, Runnable whenDone) {
    node.state()
        .checkpointAfterFirstJob(
            () -> {
              node.replaceLineage(RowFiles.save(engine, node, directory));
              whenDone.run();
            });
  }

  static void toCache(Engine engine, Node node, Runnable whenDone) {
    engine.persist(node, /* serialized= */ false);
    node.state()
        .checkpointAfterFirstJob(
            () -> {
              Blocks<StoredRows> cache = node.state().persist(engine.store(), false).blocks();
              cache.markIrreplaceable();
              int partitions = node.partitions();
              int[] missing = IntStream.range(0, partitions).filter(p -> !cache.has(p)).toArray();
              // Opening a partition stores it.
              engine.run(node, missing, (task, rows) -> true);
              List<Source> lost = Collections.nCopies(partitions, lostPartition());
              node.replaceLineage(Node.scan("local checkpoint", () -> lost));
              whenDone.run();
            });
  }

  /** Saves the nearest marked nodes. Each node is looked at once, after its first job. */
  static void afterJob(Node last) {
    Deque<Node> pending = new ArrayDeque<>(List.of(last));
    for (Node node = pending.poll(); node != null; node = pending.poll()) {
      if (node.state().markComputed()) {
        Runnable save = node.state().takeCheckpoint();
        if (save != null) {
          save.run();
        } else {
          pending.addAll(node.lineage().inputs());
        }
      }
    }
  }

  private static Source lostPartition() {
    return scope -> {
      throw new IllegalStateException(
          "Checkpoint block not found: the RDD was unpersisted after its local checkpoint");
    };
  }
}
