package dev.chert.runtime.stage;

import dev.chert.lowering.Fold;
import dev.chert.runtime.operator.MapOutput;
import dev.chert.runtime.operator.Operators;
import dev.chert.runtime.operator.Partitioning;
import dev.chert.runtime.operator.RowSerializer;
import dev.chert.runtime.sample.XorShift;
import org.jspecify.annotations.Nullable;

/** The ways that a stage ends in a shuffle. */
public final class MapActions {
  private MapActions() {}

  public static Action<MapOutput> partition(
      Partitioning partitioning, @Nullable RowSerializer serializer) {
    return (task, rows) ->
        Operators.shuffle(task.scope().serializingWith(serializer), rows, partitioning);
  }

  public static Action<MapOutput> combine(
      Fold fold, Partitioning partitioning, @Nullable RowSerializer serializer) {
    return (task, rows) ->
        Operators.combine(task.scope().serializingWith(serializer), rows, fold, partitioning);
  }

  public static Action<MapOutput> deal(int partitions) {
    return (task, rows) -> {
      int start = new XorShift(task.partition()).nextInt(partitions);
      return Operators.shuffle(task.scope(), rows, Partitioning.roundRobin(partitions, start));
    };
  }
}
