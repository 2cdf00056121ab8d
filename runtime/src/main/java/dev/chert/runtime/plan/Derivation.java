package dev.chert.runtime.plan;

import dev.chert.runtime.operator.MapOutput;
import dev.chert.runtime.stage.Action;
import dev.chert.runtime.stage.Instruction;
import dev.chert.runtime.stage.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a node's partitions relate to those of its inputs. */
public sealed interface Derivation {
  int partitions(List<Node> inputs);

  /** What opens the node's rows in a stage. */
  Instruction instruction(List<Node> inputs);

  /** Partitions that come from outside. */
  final class Scan implements Derivation {
    private final String name;
    private Supplier<List<Source>> listing;

    Scan(String name, Supplier<List<Source>> listing) {
      this.name = name;
      this.listing = listing;
    }

    synchronized List<Source> sources() {
      List<Source> listed = listing.get();
      listing = () -> listed;
      return listed;
    }

    @Override
    public int partitions(List<Node> inputs) {
      return sources().size();
    }

    @Override
    public Instruction instruction(List<Node> inputs) {
      return new Instruction.Scan(name);
    }
  }

  /** Partition i comes from partition i of each input. */
  record Narrow(Instruction instruction) implements Derivation {
    @Override
    public int partitions(List<Node> inputs) {
      int partitions = inputs.get(0).partitions();
      for (Node input : inputs) {
        if (input.partitions() != partitions) {
          String counts = inputs.stream().map(Node::partitions).toList().toString();
          throw new IllegalArgumentException(
              "Can't zip RDDs with unequal numbers of partitions: List(%s)"
                  .formatted(counts.substring(1, counts.length() - 1)));
        }
      }
      return partitions;
    }

    @Override
    public Instruction instruction(List<Node> inputs) {
      return instruction;
    }
  }

  /**
   * The input ends its stage in {@code write}, and the node begins another.
   *
   * @param sideOfJoin whether it exists only to feed an operator with several inputs
   */
  record Shuffle(
      String name,
      int partitions,
      Action<MapOutput> write,
      Instruction.ReadShuffle read,
      boolean sideOfJoin)
      implements Derivation {
    private static final int MAX_LOCATED_PARTITIONS = 1000;

    /** Whether Spark would place the readers of this shuffle near its output. */
    public boolean givesLocations(Node input) {
      return !sideOfJoin && Math.max(partitions, input.partitions()) < MAX_LOCATED_PARTITIONS;
    }

    @Override
    public int partitions(List<Node> inputs) {
      return partitions;
    }

    @Override
    public Instruction instruction(List<Node> inputs) {
      return read;
    }
  }

  /** The inputs' partitions side by side. Every input has some. */
  record Union() implements Derivation {
    @Override
    public int partitions(List<Node> inputs) {
      return inputs.stream().mapToInt(Node::partitions).reduce(0, Math::addExact);
    }

    @Override
    public Instruction instruction(List<Node> inputs) {
      List<Integer> starts = new ArrayList<>();
      int start = 0;
      for (Node input : inputs) {
        starts.add(start);
        start += input.partitions();
      }
      return new Instruction.Union(List.copyOf(starts));
    }
  }

  /** One partition for each pair of a left and a right partition. */
  record Cartesian() implements Derivation {
    @Override
    public int partitions(List<Node> inputs) {
      return Math.multiplyExact(inputs.get(0).partitions(), inputs.get(1).partitions());
    }

    @Override
    public Instruction instruction(List<Node> inputs) {
      return new Instruction.Cartesian(inputs.get(1).partitions());
    }
  }

  /** Some neighbouring partitions of the input. */
  record Prune(int from, int to) implements Derivation {
    @Override
    public int partitions(List<Node> inputs) {
      return to - from;
    }

    @Override
    public Instruction instruction(List<Node> inputs) {
      return new Instruction.Prune(from);
    }
  }

  /** Groups of the input's partitions, fixed on first need. */
  final class Coalesce implements Derivation {
    private final int limit;
    private @Nullable List<List<Integer>> groups;

    Coalesce(int limit) {
      this.limit = limit;
    }

    synchronized List<List<Integer>> groups(Node input) {
      if (groups == null) {
        groups = Coalescer.group(input, limit);
      }
      return groups;
    }

    @Override
    public int partitions(List<Node> inputs) {
      return groups(inputs.get(0)).size();
    }

    @Override
    public Instruction instruction(List<Node> inputs) {
      return new Instruction.Coalesce(groups(inputs.get(0)));
    }
  }
}
