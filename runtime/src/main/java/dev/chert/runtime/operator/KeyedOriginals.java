package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Shape;
import dev.chert.lowering.shape.Shapes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has the inputs of a keyed operator ask a cache for its own objects, if the operator or what
 * follows it could change them. That depends on the shapes of all inputs, so when a cache of
 * mutable rows asks, the first rows of the later inputs are read before their turn.
 */
final class KeyedOriginals {
  private final TaskScope scope;
  private final Keyed.Spec spec;
  private final Demand consumer;
  private final List<Watched> inputs = new ArrayList<>();

  /** Never given a row. The operator's own states come and go with spills. */
  private @Nullable KeyedState state;

  private KeyedOriginals(TaskScope scope, Keyed.Spec spec, Demand consumer) {
    this.scope = scope;
    this.spec = spec;
    this.consumer = consumer;
  }

  static List<Keyed.Input> around(
      TaskScope scope, Keyed.Spec spec, List<Keyed.Input> inputs, Demand consumer) {
    KeyedOriginals originals = new KeyedOriginals(scope, spec, consumer);
    List<Keyed.Input> wrapped = new ArrayList<>();
    for (Keyed.Input input : inputs) {
      Watched watched = originals.new Watched(wrapped.size(), input.pairs());
      originals.inputs.add(watched);
      wrapped.add(new Keyed.Input(input.index(), watched));
    }
    return wrapped;
  }

  private boolean areWanted(int position, Shape pairs) {
    if (!Pairs.isPair(scope, pairs)) {
      return true;
    }
    Shape key = Pairs.keyShape(pairs);
    if (key.hasIdentity() && !scope.lowerer().isEqualByColumns(key, scope.worthLowering())) {
      return true;
    }
    inputs.get(position).values = Pairs.valueShape(pairs);
    List<Shape> values = inputs.stream().map(Watched::valueShape).toList();
    state = state != null ? state : spec.state().apply(scope);
    // An input that has borrowed objects may be changing these very ones.
    return (inputs.size() > 1 && !scope.loans().isEmpty())
        || state.showsOriginals(position, key, values, consumer);
  }

  private final class Watched implements Operator {
    private final int position;
    private final Operator pairs;
    private final Deque<Rows> early = new ArrayDeque<>();
    private boolean hasBegun;
    private boolean hasEnded;
    private @Nullable Object firstObject;
    private @Nullable Shape values;

    Watched(int position, Operator pairs) {
      this.position = position;
      this.pairs = pairs;
    }

    @Override
    public @Nullable Rows next(Demand demand) {
      begin(demand);
      return early.isEmpty() ? read(demand) : early.poll();
    }

    Shape valueShape() {
      begin(Demand.OBJECTS_IN_ORDER);
      if (values != null) {
        return values;
      }
      return firstObject == null
          ? Shape.Special.NOTHING
          : scope.shapeOf(scope.model().value(firstObject), Shapes.Mode.SHARED);
    }

    private void begin(Demand demand) {
      if (hasBegun) {
        return;
      }
      hasBegun = true;
      Rows rows = read(demand);
      while (rows instanceof Rows.Boxed boxed && !boxed.iterator().hasNext()) {
        rows = read(demand);
      }
      if (rows instanceof Rows.Columns columns) {
        Shape shape = columns.shape();
        values = Pairs.isPair(scope, shape) ? Pairs.valueShape(shape) : Shape.Special.OPAQUE;
        early.add(columns);
      } else if (rows instanceof Rows.Boxed boxed) {
        values = null;
        firstObject = boxed.iterator().next();
        early.add(new Rows.Boxed(Iterators.single(firstObject)));
        early.add(boxed);
      }
    }

    private @Nullable Rows read(Demand demand) {
      Rows rows =
          hasEnded
              ? null
              : pairs.next(demand.withOriginalsFor((aspect, shape) -> areWanted(position, shape)));
      hasEnded = rows == null;
      return rows;
    }
  }
}
