package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Codec;
import dev.chert.lowering.shape.Shape;
import dev.chert.memory.Raw;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Buckets;
import dev.chert.vector.column.Ints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The state of operators that keep all values: for each input, its values and their keys' ids. */
abstract class Grouped implements KeyedState {
  private static final int SAMPLED_ROWS = 64;

  /** The objects of fewer values are not worth an estimate. */
  private static final int LARGE_GROUP = 1 << 12;

  final TaskScope scope;
  final List<Input> inputs = new ArrayList<>();
  private @Nullable Keys finishedKeys;
  private Shape output = Shape.Special.OPAQUE;

  Grouped(TaskScope scope, int inputCount) {
    this.scope = scope;
    for (int i = 0; i < inputCount; i++) {
      inputs.add(new Input());
    }
  }

  /** The shape of the output, given that of each input's values; opaque for objects. */
  abstract Shape outputShape(Shape key, List<Shape> values, Demand consumer);

  abstract Operator outputInOrder(Shape shape, Ints order);

  final boolean isFinished() {
    return finishedKeys != null;
  }

  /** After {@link #finish}. */
  final Keys keys() {
    return Objects.requireNonNull(finishedKeys);
  }

  final Shape finishedShape() {
    return output;
  }

  final @Nullable Object keyOf(int id) {
    Rows.Columns distinct = keys().distinct();
    return scope.codec(distinct.shape()).read(distinct.batch(), id);
  }

  @Override
  public void add(int input, Rows.Columns values, Ints ids, int groups) {
    Input target = inputs.get(input);
    int size = values.batch().size();
    target.idOfRow.reserve(target.values.size() + size);
    Raw.copy(ids.address(0), target.idOfRow.address(target.values.size()), 4L * size);
    target.values.append(values);
  }

  @Override
  public void add(int input, @Nullable Object value, int id) {
    Input target = inputs.get(input);
    target.idOfRow.reserve(target.values.size() + 1);
    target.idOfRow.set(target.values.size(), id);
    target.values.append(value);
  }

  @Override
  public boolean showsOriginals(int input, Shape key, List<Shape> values, Demand consumer) {
    return consumer.sees(Demand.Aspect.ORIGINALS, outputShape(key, values, consumer));
  }

  @Override
  public final long heapBytes() {
    long bytes = 0;
    for (Input input : inputs) {
      bytes += input.values.heapBytes();
    }
    return bytes;
  }

  @Override
  public final int hotId() {
    Input largest = Collections.max(inputs, Comparator.comparingInt(input -> input.values.size()));
    // At random, since a fixed stride may fall in step with the keys.
    int[] ids =
        new SplittableRandom(0)
            .ints(SAMPLED_ROWS, 0, largest.values.size())
            .map(largest.idOfRow::get)
            .sorted()
            .toArray();
    for (int i = SAMPLED_ROWS / 4; i < ids.length; i++) {
      if (ids[i] == ids[i - SAMPLED_ROWS / 4]) {
        return ids[i];
      }
    }
    return -1;
  }

  @Override
  public final void dump(Dump dump) {
    for (int i = 0; i < inputs.size(); i++) {
      dump.accept(i, inputs.get(i).values.columns(), inputs.get(i).idOfRow);
    }
  }

  @Override
  public final Shape finish(Keys keys, Demand consumer) {
    finishedKeys = keys;
    for (Input input : inputs) {
      input.buckets = new Buckets(scope.region(), input.idOfRow, input.values.size(), keys.size());
    }
    output =
        outputShape(keys.distinct().shape(), inputs.stream().map(Input::shape).toList(), consumer);
    return output;
  }

  @Override
  public final Operator output(@Nullable Ints order) {
    return outputInOrder(
        output, order != null ? order : Ints.counting(scope.region(), keys().size()));
  }

  /** One input. */
  final class Input {
    /** In the order that they came. */
    final RowTable values = new RowTable(scope);

    final Ints idOfRow = new Ints(scope.region(), 0);
    private @Nullable Buckets buckets;

    Shape shape() {
      return values.shape();
    }

    Buckets groups() {
      return Objects.requireNonNull(buckets);
    }

    @Nullable Object[] objectsOf(int id) {
      Buckets groups = groups();
      if (groups.size(id) >= LARGE_GROUP) {
        HeapSize.checkGroupFits(values.bytesAsObjects() / values.size() * groups.size(id));
      }
      Codec codec = scope.codec(shape());
      Batch batch = values.table().batch();
      @Nullable Object[] objects = new Object[groups.size(id)];
      for (int i = 0; i < objects.length; i++) {
        objects[i] = codec.read(batch, groups.rows().get(groups.start(id) + i));
      }
      return objects;
    }
  }
}
