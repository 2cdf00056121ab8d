package dev.chert.runtime.stage;

import dev.chert.runtime.operator.Observer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request to compute some partitions of a stage.
 *
 * @param partitions how many the stage has in all
 * @param tasks the partitions to compute
 * @param properties the submitting thread's local properties
 * @param classLoader the submitting thread's context class loader
 */
public record StageRun<R>(
    int id,
    Snapshot<Stage<R>> stage,
    StageBlocks blocks,
    int partitions,
    List<Integer> tasks,
    Map<String, String> properties,
    @Nullable ClassLoader classLoader,
    Observer observer) {}
