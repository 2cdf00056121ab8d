package dev.chert.runtime.stage;

import java.io.Serializable;
import java.util.List;

/**
 * The work between two shuffles. It is flat, so that no depth of lineage makes serialization
 * recurse: an entry names its inputs by position, and the last entry feeds the action. Data stays
 * outside, in {@link StageBlocks}.
 */
public record Stage<R>(List<Entry> entries, Action<R> action) implements Serializable {
  public record Entry(Instruction instruction, List<Integer> inputs) implements Serializable {}

  /** How many operators a row may pass through, each of which takes stack. */
  int depth() {
    int[] depths = new int[entries.size()];
    for (int i = 0; i < depths.length; i++) {
      Entry entry = entries.get(i);
      for (int input : entry.inputs()) {
        depths[i] = Math.max(depths[i], depths[input]);
      }
      depths[i] += entry.instruction() instanceof Instruction.Steps run ? run.steps().size() : 1;
    }
    return depths[depths.length - 1];
  }

  R run(Task task) throws Exception {
    Site last = new Site(task, this, entries.size() - 1, task.partition(), task.scope());
    return action.run(task, last.open());
  }
}
