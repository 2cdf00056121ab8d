package dev.chert.runtime.stage;

import dev.chert.runtime.operator.IdentityUse;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The work between two shuffles. It is flat, so that no depth of lineage makes serialization
 * recurse: an entry names its inputs by position, and the last entry feeds the action. Data stays
 * outside, in {@link StageBlocks}.
 */
public record Stage<R>(List<Entry> entries, Action<R> action, IdentityUse identityUse)
    implements Serializable {
  public record Entry(Instruction instruction, List<Integer> inputs) implements Serializable {}

  /** One partition of one entry. */
  public record Place(int entry, int partition) implements Serializable {}

  /** All that the task for {@code partition} may open, nearest to the action first. */
  public Set<Place> reach(int partition) {
    Set<Place> reached = new LinkedHashSet<>();
    Deque<Place> pending = new ArrayDeque<>(List.of(new Place(entries.size() - 1, partition)));
    for (Place place = pending.poll(); place != null; place = pending.poll()) {
      if (reached.add(place)) {
        Entry entry = entries.get(place.entry);
        for (var part : entry.instruction.parts(entry.inputs.size(), place.partition)) {
          pending.add(new Place(entry.inputs.get(part.input()), part.partition()));
        }
      }
    }
    return reached;
  }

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

  /** Two caches count, since one may have been filled, or be filled now, with the other's rows. */
  private boolean mayRereadCache(int partition) {
    long caches =
        entries.stream().filter(entry -> entry.instruction instanceof Instruction.Cache).count();
    if (caches != 1) {
      return caches > 1;
    }
    Set<Place> reached = reach(partition);
    int openings = 1;
    for (Place place : reached) {
      Entry entry = entries.get(place.entry);
      openings += entry.instruction.parts(entry.inputs.size(), place.partition).size();
      openings += entry.instruction instanceof Instruction.Cartesian ? 1 : 0;
    }
    return openings > reached.size();
  }

  R run(Task task) throws Exception {
    task.adopt(identityUse);
    if (action.wantsFewRows()) {
      task.scope().expectFewRows();
    }
    if (mayRereadCache(task.partition())) {
      task.scope().expectRereads();
    }
    Site last = new Site(task, this, entries.size() - 1, task.partition(), task.scope());
    return action.run(task, last.open());
  }
}
