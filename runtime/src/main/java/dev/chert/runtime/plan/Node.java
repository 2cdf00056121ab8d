package dev.chert.runtime.plan;

import dev.chert.lowering.Fold;
import dev.chert.lowering.Order;
import dev.chert.lowering.Step;
import dev.chert.runtime.operator.JoinType;
import dev.chert.runtime.operator.RowSerializer;
import dev.chert.runtime.stage.Instruction;
import dev.chert.runtime.stage.MapActions;
import dev.chert.runtime.stage.PartitionFunction;
import dev.chert.runtime.stage.Source;
import dev.chert.runtime.stage.ZipFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A partitioned collection of rows, and how to compute it. Building a node runs nothing. Names are
 * for {@code --explain}. Thread-safe.
 */
public final class Node {
  /** How a node's rows come from its inputs. A checkpoint replaces it. */
  public record Lineage(Derivation derivation, List<Node> inputs) {}

  private static final int UNKNOWN = -1;

  private final @Nullable Partitioner partitioner;
  private final NodeState state = new NodeState();
  private volatile Lineage lineage;
  private volatile int partitions = UNKNOWN;

  private Node(Derivation derivation, List<Node> inputs, @Nullable Partitioner partitioner) {
    this.lineage = new Lineage(derivation, List.copyOf(inputs));
    this.partitioner = partitioner;
  }

  /** An input with one partition per source. They are listed on first need, until that succeeds. */
  public static Node scan(String name, Supplier<List<Source>> sources) {
    return new Node(new Derivation.Scan(name, sources), List.of(), null);
  }

  /** Copies the list now. Each task gets copies of its elements as they are then. */
  public static Node parallelize(List<?> rows, int slices) {
    List<?> snapshot = new ArrayList<>(rows);
    return scan("parallelize", () -> Slice.cut(snapshot, slices));
  }

  /** No rows and no partitions. */
  public static Node empty() {
    return scan("empty", List::of);
  }

  /** Concatenates the inputs' partitions, or merges them by index if all have one partitioner. */
  public static Node union(List<Node> inputs) {
    List<Node> present = inputs.stream().filter(input -> input.partitions() > 0).toList();
    Partitioner shared = present.isEmpty() ? null : present.get(0).partitioner;
    if (shared != null && present.stream().allMatch(input -> shared.equals(input.partitioner))) {
      return narrow(new Instruction.Concatenate(), present, shared);
    }
    return new Node(new Derivation.Union(), present, null);
  }

  /** Inputs whose partition counts differ are an IllegalArgumentException, on first need. */
  public static Node zipPartitions(
      String name, List<Node> inputs, ZipFunction function, boolean keepsPartitioner) {
    Partitioner kept = keepsPartitioner ? inputs.get(0).partitioner : null;
    return narrow(new Instruction.ZipPartitions(name, function), inputs, kept);
  }

  /** Rows are (key, a tuple with one group per input), for two to four inputs. */
  public static Node cogroup(List<Node> inputs, Partitioner partitioner) {
    return keyed(new Instruction.Cogroup(), inputs, partitioner);
  }

  /** A map, filter or flatMap. Neighbouring steps are fused. */
  public Node step(Step step, boolean keepsPartitioner) {
    return then(new Instruction.Steps(List.of(step)), keepsPartitioner);
  }

  public Node mapPartitions(String name, PartitionFunction function, boolean keepsPartitioner) {
    return then(new Instruction.MapPartitions(name, function), keepsPartitioner);
  }

  /** Pairs each row with a Long: a partition's first with its entry in {@code firsts}. */
  public Node numbered(String name, List<Long> firsts, long step) {
    return then(
        new Instruction.Numbering(name, List.copyOf(firsts), step), /* keepsPartitioner= */ false);
  }

  /**
   * The node whose rows Spark counts in place of this one's: that before any maps, as far as no
   * cache is in between. It makes an exception of {@code mapValues}.
   */
  public Node beforeMaps() {
    Node node = this;
    while (node.state.cache() == null
        && node.lineage.derivation() instanceof Derivation.Narrow narrow
        && narrow.instruction() instanceof Instruction.Steps run
        && run.steps().stream()
            .allMatch(step -> step.kind() == Step.Kind.MAP && !step.name().equals("mapValues"))) {
      node = node.lineage.inputs().get(0);
    }
    return node;
  }

  /** At most {@code partitions} partitions, without a shuffle. */
  public Node coalesce(int partitions) {
    return new Node(new Derivation.Coalesce(positive(partitions)), List.of(this), null);
  }

  /** Only the partitions from {@code from} up to {@code to}, numbered from 0. */
  public Node partitionRange(int from, int to) {
    Objects.checkFromToIndex(from, to, partitions());
    return new Node(new Derivation.Prune(from, to), List.of(this), null);
  }

  /** Deals the rows out in turn. */
  public Node repartition(int partitions) {
    var deal = MapActions.deal(positive(partitions));
    return new Node(
        new Derivation.Shuffle(
            "repartition", partitions, deal, new Instruction.ReadShuffle(null, null), false),
        List.of(this),
        null);
  }

  public Node cartesian(Node right) {
    return new Node(new Derivation.Cartesian(), List.of(this, right), null);
  }

  /** This very node if it already has an equal partitioner. */
  public Node partitionBy(Partitioner target) {
    return target.equals(partitioner) ? this : shuffle(target);
  }

  /**
   * Folds each key's values.
   *
   * @param merge joins the states of two map partitions; null means no map-side combine
   */
  public Node combineByKey(Fold fold, @Nullable Fold merge, Partitioner target) {
    return combineByKey(fold, merge, target, null);
  }

  /** The same, where the shuffle may have another serializer than the engine's. */
  public Node combineByKey(
      Fold fold, @Nullable Fold merge, Partitioner target, @Nullable RowSerializer serializer) {
    if (merge == null || target.equals(partitioner)) {
      Node placed = placedBy(target, /* sideOfJoin= */ false, serializer);
      return narrow(new Instruction.Aggregate(fold), List.of(placed), target);
    }
    var combine = MapActions.combine(fold, target.partitioning(), serializer);
    var read = new Instruction.ReadShuffle(merge, serializer);
    return new Node(
        new Derivation.Shuffle("combine by key", target.partitions(), combine, read, false),
        List.of(this),
        target);
  }

  public Node groupByKey(Partitioner target) {
    return keyed(new Instruction.Group(), List.of(this), target);
  }

  public Node join(Node right, JoinType type, Partitioner target) {
    return keyed(new Instruction.Join(type), List.of(this, right), target);
  }

  public Node subtractByKey(Node right, Partitioner target) {
    return keyed(new Instruction.Subtract(), List.of(this, right), target);
  }

  /** Partitions by {@code target}, then sorts each partition by key, stably. */
  public Node sortWithinPartitions(Partitioner target, Order order) {
    return keyed(new Instruction.Sort(order), List.of(this), target);
  }

  public @Nullable Partitioner partitioner() {
    return partitioner;
  }

  public NodeState state() {
    return state;
  }

  public Lineage lineage() {
    return lineage;
  }

  /** Forgets how the rows were computed. {@code saved} gives the same partitions. */
  public void replaceLineage(Node saved) {
    saved.partitions();
    lineage = saved.lineage;
    state.dropShuffle();
  }

  /** The number of partitions. The first call lists the input files of the whole lineage. */
  public int partitions() {
    if (partitions != UNKNOWN) {
      return partitions;
    }
    Deque<Node> pending = new ArrayDeque<>();
    pending.push(this);
    while (!pending.isEmpty()) {
      Node node = pending.element();
      Lineage own = node.lineage;
      int before = pending.size();
      if (!(own.derivation instanceof Derivation.Shuffle)) {
        for (int i = own.inputs.size() - 1; i >= 0; i--) {
          if (own.inputs.get(i).partitions == UNKNOWN) {
            pending.push(own.inputs.get(i));
          }
        }
      }
      if (pending.size() == before) {
        node.partitions = own.derivation.partitions(own.inputs);
        pending.pop();
      }
    }
    return partitions;
  }

  /** A shuffle by key, whatever the partitioner was. */
  public Node shuffle(Partitioner target) {
    return shuffle(target, /* sideOfJoin= */ false, null);
  }

  private Node shuffle(Partitioner target, boolean sideOfJoin, @Nullable RowSerializer serializer) {
    var write = MapActions.partition(target.partitioning(), serializer);
    var read = new Instruction.ReadShuffle(null, serializer);
    return new Node(
        new Derivation.Shuffle("shuffle", target.partitions(), write, read, sideOfJoin),
        List.of(this),
        target);
  }

  private Node then(Instruction instruction, boolean keepsPartitioner) {
    return narrow(instruction, List.of(this), keepsPartitioner ? partitioner : null);
  }

  private static Node keyed(Instruction instruction, List<Node> inputs, Partitioner target) {
    boolean areSidesOfJoin = inputs.size() > 1;
    return narrow(
        instruction,
        inputs.stream().map(input -> input.placedBy(target, areSidesOfJoin, null)).toList(),
        target);
  }

  private Node placedBy(
      Partitioner target, boolean sideOfJoin, @Nullable RowSerializer serializer) {
    return target.equals(partitioner) ? this : shuffle(target, sideOfJoin, serializer);
  }

  private static Node narrow(
      Instruction instruction, List<Node> inputs, @Nullable Partitioner partitioner) {
    return new Node(new Derivation.Narrow(instruction), inputs, partitioner);
  }

  private static int positive(int partitions) {
    if (partitions <= 0) {
      throw new IllegalArgumentException(
          "requirement failed: Number of partitions (" + partitions + ") must be positive.");
    }
    return partitions;
  }
}
