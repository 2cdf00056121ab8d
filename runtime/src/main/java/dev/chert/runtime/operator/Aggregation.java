package dev.chert.runtime.operator;

import dev.chert.lowering.Fold;
import dev.chert.lowering.Unchecked;
import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Ints;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds the values of each key, in row order. */
final class Aggregation implements Demand {
  private final TaskScope scope;
  private final Keys keys;
  private final FoldStates states;
  private final RowEncoder encoder;
  private final Ints ids;

  /** For each key, which row of the input that first had it. */
  private final Ints firstRows;

  private int rowsOfInput;

  Aggregation(TaskScope scope, Fold fold, ObjectKeys.Equality equality, Report.Meter meter) {
    this.scope = scope;
    this.keys = new Keys(scope, equality);
    this.states = new FoldStates(scope, fold, meter);
    this.encoder = new RowEncoder(scope, this::lowersFor);
    this.ids = new Ints(scope.region(), 0);
    this.firstRows = new Ints(scope.region(), 0);
  }

  /** The fold of all rows, which are not pairs: one state, or none without rows and a zero. */
  static List<@Nullable Object> ofAll(
      TaskScope scope, Operator input, Fold fold, Report.Meter meter) {
    FoldStates states = new FoldStates(scope, fold, meter);
    Ints zeros = Ints.zeros(scope.region(), scope.batchRows());
    Demand demand = (aspect, shape) -> aspect != Aspect.TIMING || !states.lowersFor(shape);
    new RowEncoder(scope, states::lowersFor)
        .drain(
            input, demand, states::noteUserCode, rows -> addToOneGroup(scope, rows, states, zeros));
    List<@Nullable Object> result = new ArrayList<>();
    Iterators.of(scope, states.states()).forEachRemaining(result::add);
    if (result.isEmpty() && fold.zero() != null) {
      try {
        result.add(fold.zero().get());
      } catch (Exception e) {
        throw Unchecked.rethrow(e);
      }
    }
    meter.rows = result.size();
    return result;
  }

  private static void addToOneGroup(TaskScope scope, Rows rows, FoldStates states, Ints zeros) {
    if (rows instanceof Rows.Columns columns) {
      Operator slices = new Reordered(scope, columns, null);
      while (slices.next(EVERYTHING) instanceof Rows.Columns slice) {
        states.add(slice, zeros, 1);
      }
    } else {
      Iterators.of(scope, rows).forEachRemaining(row -> states.add(0, row));
    }
  }

  Keys keys() {
    return keys;
  }

  /** Known only for the first {@link KeyOrder#MOST_KEYS}. */
  int firstRow(int id) {
    return firstRows.get(id);
  }

  void addAll(Operator pairs) {
    rowsOfInput = 0;
    encoder.drain(
        pairs, this, states::noteUserCode, rows -> Pairs.split(scope, rows, this::add, this::add));
  }

  /** Pairs of key and state, by id. */
  Rows.Columns result() {
    return Pairs.of(scope, keys.distinct(), states.states());
  }

  @Override
  public boolean sees(Aspect aspect, Shape shape) {
    return aspect != Aspect.TIMING || !lowersFor(shape);
  }

  private boolean lowersFor(Shape shape) {
    return Pairs.isPair(scope, shape) && states.lowersFor(shape.parts().get(1));
  }

  private void add(Rows.Columns keyColumns, Rows.Columns values) {
    int known = keys.size();
    keys.assign(keyColumns, ids);
    noteFirstRows(known);
    rowsOfInput += values.batch().size();
    states.add(values, ids, keys.size());
  }

  private void add(@Nullable Object key, @Nullable Object value) {
    int known = keys.size();
    int id = keys.assign(key);
    if (id == known) {
      ids.set(0, id);
      noteFirstRows(known);
    }
    rowsOfInput++;
    states.add(id, value);
  }

  private void noteFirstRows(int firstNewId) {
    int end = keys.size();
    if (end <= KeyOrder.MOST_KEYS) {
      firstRows.reserve(end + 1);
      for (int id = firstNewId, row = 0; id < end; row++) {
        firstRows.set(id, rowsOfInput + row);
        id += ids.get(row) == id ? 1 : 0;
      }
    }
  }
}
