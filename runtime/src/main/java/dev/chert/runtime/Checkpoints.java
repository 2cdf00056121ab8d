package dev.chert.runtime;

import dev.chert.runtime.operator.StoredRows;
import dev.chert.runtime.plan.Node;
import dev.chert.runtime.stage.Source;
import dev.chert.runtime.storage.Blocks;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/** Saves marked nodes and cuts their lineage, at the moments that Spark does. */
final class Checkpoints {
  private Checkpoints() {}

  static void toFiles(Node node, Supplier<Node> save, Runnable whenDone) {
    node.state()
        .checkpointAfterFirstJob(
            () -> {
              node.replaceLineage(save.get());
              whenDone.run();
            });
  }

  static void toCache(Engine engine, Node node, Runnable whenDone) {
    node.state().persistAll(engine.store());
    node.state()
        .checkpointAfterFirstJob(
            () -> {
              Blocks<StoredRows> cache = node.state().persistAll(engine.store()).blocks();
              int partitions = node.partitions();
              int[] missing =
                  cache.missing(partitions).stream().mapToInt(Integer::intValue).toArray();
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
          "Checkpoint block not found: after its local checkpoint, the RDD was unpersisted or a spill file of it was lost");
    };
  }
}
