package dev.chert.runtime.stage;

import static java.util.stream.Collectors.joining;

import dev.chert.lowering.Fold;
import dev.chert.lowering.Order;
import dev.chert.lowering.Step;
import dev.chert.runtime.operator.Demand;
import dev.chert.runtime.operator.JoinType;
import dev.chert.runtime.operator.MapOutput;
import dev.chert.runtime.operator.Operator;
import dev.chert.runtime.operator.Operators;
import dev.chert.runtime.operator.RowSerializer;
import dev.chert.runtime.operator.Rows;
import dev.chert.runtime.operator.TaskScope;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One entry of a stage: how to open a partition's rows, given those of its inputs. */
public sealed interface Instruction extends Serializable {
  /** For {@code --explain}. */
  String name();

  Operator open(Site site) throws Exception;

  /** What opening {@code partition} may open in turn, given how many inputs there are. */
  default List<Part> parts(int inputs, int partition) {
    return IntStream.range(0, inputs).mapToObj(input -> new Part(input, partition)).toList();
  }

  /** One partition of one input. */
  record Part(int input, int partition) {}

  record Scan(String name) implements Instruction {
    @Override
    public Operator open(Site site) throws Exception {
      return site.source().open(site.scope());
    }
  }

  record ReadShuffle(@Nullable Fold merge, @Nullable RowSerializer serializer)
      implements Instruction {
    @Override
    public String name() {
      return merge == null ? "read shuffle" : "merge shuffle";
    }

    @Override
    public List<Part> parts(int inputs, int partition) {
      return List.of();
    }

    @Override
    public Operator open(Site site) {
      List<MapOutput> maps = site.blocks().mapOutputs(site);
      if (maps == null) {
        throw site.task().lose(new IllegalStateException("A shuffle's rows are lost"));
      }
      TaskScope scope = site.scope().serializingWith(serializer);
      return merge == null
          ? Operators.read(scope, maps, site.partition())
          : Operators.merge(scope, maps, site.partition(), merge);
    }
  }

  /** Reads a cached partition, storing it first if need be. With all stored, it has no input. */
  record Cache(CacheLevel level) implements Instruction {
    @Override
    public String name() {
      return "cache";
    }

    @Override
    public Operator open(Site site) throws InterruptedException {
      Operator rows = site.blocks().cached(site, level);
      String place = site.scope().identityUse().place();
      return place == null || level == CacheLevel.COPIES ? rows : refusingColumns(rows, place);
    }

    /** The cache was filled before the code was loaded, as in a shell. */
    private static Operator refusingColumns(Operator cached, String place) {
      return demand -> {
        Rows rows = cached.next(Demand.OBJECTS_IN_ORDER);
        if (rows instanceof Rows.Columns) {
          throw new IllegalStateException(
              place
                  + " compares objects by identity, which a cache that was filled earlier has not"
                  + " kept. Use equals, or unpersist the RDD and cache it again");
        }
        return rows;
      };
    }
  }

  /** Uses up the copy of its input that range sampling left, or else reads the input. */
  record ReuseSampled() implements Instruction {
    @Override
    public String name() {
      return "in place of the above, the rows kept while sampling";
    }

    @Override
    public Operator open(Site site) {
      MapOutput copy = site.blocks().takeSampled(site.entry(), site.partition());
      if (copy == null) {
        return site.input(0);
      }
      site.scope().closeWithTask(copy);
      return Operators.read(site.scope(), List.of(copy), 0);
    }
  }

  record Steps(List<Step> steps) implements Instruction {
    @Override
    public String name() {
      return steps.stream().map(Step::name).collect(joining(" + "));
    }

    @Override
    public Operator open(Site site) {
      return Operators.steps(site.scope(), site.input(0), steps);
    }
  }

  record MapPartitions(String name, PartitionFunction function) implements Instruction {
    @Override
    public Operator open(Site site) throws Exception {
      return Operators.partition(site.scope(), site.input(0), name, function.at(site.partition()));
    }
  }

  /** Pairs each row with a number. {@code firsts} holds that of each partition's first row. */
  record Numbering(String name, List<Long> firsts, long step) implements Instruction {
    @Override
    public Operator open(Site site) {
      return Operators.numbered(site.scope(), site.input(0), firsts.get(site.partition()), step);
    }
  }

  record ZipPartitions(String name, ZipFunction function) implements Instruction {
    @Override
    public Operator open(Site site) throws Exception {
      return site.operatorOf(function.apply(site.inputNumbers().mapToObj(site::rows).toList()));
    }
  }

  /** The inputs' partitions side by side. {@code starts} holds each input's first, ascending. */
  record Union(List<Integer> starts) implements Instruction {
    @Override
    public String name() {
      return "union";
    }

    @Override
    public List<Part> parts(int inputs, int partition) {
      return List.of(part(partition));
    }

    @Override
    public Operator open(Site site) {
      Part part = part(site.partition());
      return site.inputSite(part.input(), part.partition()).open();
    }

    private Part part(int partition) {
      int found = Collections.binarySearch(starts, partition);
      int input = found >= 0 ? found : -found - 2;
      return new Part(input, partition - starts.get(input));
    }
  }

  /** The same partition of each input, one after another. */
  record Concatenate() implements Instruction {
    @Override
    public String name() {
      return "union by partition";
    }

    @Override
    public Operator open(Site site) {
      return site.concat(site.inputNumbers().mapToObj(i -> site.inputSite(i, site.partition())));
    }
  }

  record Prune(int from) implements Instruction {
    @Override
    public String name() {
      return "prune partitions";
    }

    @Override
    public List<Part> parts(int inputs, int partition) {
      return List.of(new Part(0, from + partition));
    }

    @Override
    public Operator open(Site site) {
      return site.inputSite(0, from + site.partition()).open();
    }
  }

  record Coalesce(List<List<Integer>> groups) implements Instruction {
    @Override
    public String name() {
      return "coalesce";
    }

    @Override
    public List<Part> parts(int inputs, int partition) {
      return groups.get(partition).stream().map(p -> new Part(0, p)).toList();
    }

    @Override
    public Operator open(Site site) {
      return site.concat(groups.get(site.partition()).stream().map(p -> site.inputSite(0, p)));
    }
  }

  record Cartesian(int rightPartitions) implements Instruction {
    @Override
    public String name() {
      return "cartesian";
    }

    @Override
    public List<Part> parts(int inputs, int partition) {
      return List.of(
          new Part(0, partition / rightPartitions), new Part(1, partition % rightPartitions));
    }

    @Override
    public Operator open(Site site) {
      Site left = site.inputSite(0, site.partition() / rightPartitions);
      Site right = site.inputSite(1, site.partition() % rightPartitions);
      Operator lefts = left.open();
      SuccessiveScopes scopes = new SuccessiveScopes(right);
      return Operators.cartesian(
          site.scope(),
          lefts,
          left.isStored(),
          () -> {
            TaskScope scope = scopes.next();
            return Operators.iterator(scope, right.within(scope).open());
          },
          right.isStored());
    }
  }

  record Aggregate(Fold fold) implements Instruction {
    @Override
    public String name() {
      return "aggregate by key";
    }

    @Override
    public Operator open(Site site) {
      return Operators.aggregate(site.scope(), site.input(0), fold);
    }
  }

  record Group() implements Instruction {
    @Override
    public String name() {
      return "group by key";
    }

    @Override
    public Operator open(Site site) {
      return Operators.groupByKey(site.scope(), site.input(0));
    }
  }

  record Cogroup() implements Instruction {
    @Override
    public String name() {
      return "cogroup";
    }

    @Override
    public Operator open(Site site) {
      return Operators.cogroup(site.scope(), site.inputNumbers().mapToObj(site::input).toList());
    }
  }

  record Join(JoinType type) implements Instruction {
    @Override
    public String name() {
      return type.name().toLowerCase(Locale.ROOT) + " join";
    }

    @Override
    public Operator open(Site site) {
      return Operators.join(site.scope(), site.input(0), site.input(1), type);
    }
  }

  record Subtract() implements Instruction {
    @Override
    public String name() {
      return "subtract by key";
    }

    @Override
    public Operator open(Site site) {
      return Operators.subtractByKey(site.scope(), site.input(0), site.input(1));
    }
  }

  record Sort(Order order) implements Instruction {
    @Override
    public String name() {
      return "sort by key";
    }

    @Override
    public Operator open(Site site) {
      return Operators.sortByKey(site.scope(), site.input(0), order);
    }
  }
}
