package dev.chert.runtime.operator;

import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Buckets;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.ListLayout;
import dev.chert.vector.column.Table;
import dev.chert.vector.column.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts out each key with its group from every input: the group alone, or a tuple of groups. */
final class CoGroup implements Operator {
  /** A batch ends once its groups hold this many values. */
  private static final int VALUES_PER_BATCH = 1 << 15;

  /** A larger group is not packed into one run of bytes, but given as an object. */
  private static final int LARGEST_PACKED_GROUP = 1 << 28;

  private final TaskScope scope;
  private final Keys keys;
  private final List<Grouped> inputs = new ArrayList<>();
  private final Shape shape;
  private final boolean isColumnar;
  private final Ints order;
  private final List<Table> values = new ArrayList<>();
  private final Table keyColumns;
  private final Table groupColumns;
  private int position;

  CoGroup(TaskScope scope, List<Operator> pairs, Demand demand) {
    this.scope = scope;
    keys = new Keys(scope, ObjectKeys.Equality.EQUALS);
    for (Operator input : pairs) {
      inputs.add(new Grouped(scope, keys, input, Demand.OBJECTS_IN_ORDER));
    }
    Shape[] groups = new Shape[inputs.size()];
    for (int i = 0; i < groups.length; i++) {
      Grouped input = inputs.get(i);
      input.arrange(keys.size());
      groups[i] = new Shape.Sequence(scope.model().group(), input.shape());
      values.add(new Table(scope.region(), input.shape().lanes(), 0));
    }
    Shape value =
        groups.length == 1
            ? groups[0]
            : scope.shapes().struct(scope.model().tupleClass(groups.length), groups);
    Shape key = keys.distinct().shape();
    shape = Pairs.shape(scope, key, value);
    isColumnar = inputs.stream().allMatch(input -> input.shape().isOffHeap());
    order =
        KeyOrder.matters(keys, demand, isColumnar ? shape : Shape.Special.OPAQUE)
            ? KeyOrder.ofArrivals(scope, keys)
            : Ints.counting(scope.region(), keys.size());
    keyColumns = new Table(scope.region(), key.lanes(), 0);
    groupColumns = new Table(scope.region(), value.lanes(), scope.batchRows());
  }

  @Override
  public @Nullable Rows next(Demand demand) {
    if (position == keys.size()) {
      return null;
    }
    scope.checkCancelled();
    int from = position;
    long valueCount = 0;
    while (position < keys.size()
        && position - from < scope.batchRows()
        && valueCount < VALUES_PER_BATCH) {
      for (Grouped input : inputs) {
        valueCount += input.groups().size(order.get(position));
      }
      position++;
    }
    keyColumns.clear();
    keyColumns.gather(keys.distinct().batch(), order, from, position - from);
    groupColumns.clear();
    boolean packed = isColumnar;
    for (int i = 0; packed && i < inputs.size(); i++) {
      packed = pack(i, from);
    }
    if (!packed) {
      return new Rows.Boxed(IntStream.range(from, position).mapToObj(this::rowAt).iterator());
    }
    groupColumns.setSize(position - from);
    return new Rows.Columns(shape, keyColumns.batch().beside(groupColumns.batch()));
  }

  private boolean pack(int input, int from) {
    Buckets groups = inputs.get(input).groups();
    Batch all = inputs.get(input).values().table().batch();
    Table gathered = values.get(input);
    gathered.clear();
    for (int i = from; i < position; i++) {
      int id = order.get(i);
      gathered.gather(all, groups.rows(), groups.start(id), groups.size(id));
    }
    Batch elements = gathered.batch();
    ListLayout layout = new ListLayout(elements.lanes());
    long views = groupColumns.column(input).address();
    for (int i = from, first = 0; i < position; i++) {
      int count = groups.size(order.get(i));
      long size = layout.packedSize(elements, first, count);
      if (size > LARGEST_PACKED_GROUP) {
        return false;
      }
      long list = groupColumns.bytes().allocate(size);
      layout.pack(elements, first, count, list);
      Views.put(views + 16L * (i - from), list, (int) size);
      first += count;
    }
    return true;
  }

  private Object rowAt(int index) {
    int id = order.get(index);
    RowModel model = scope.model();
    Object[] groups = new Object[inputs.size()];
    for (int i = 0; i < groups.length; i++) {
      groups[i] = model.group().make(inputs.get(i).objectsOf(id));
    }
    Rows.Columns distinct = keys.distinct();
    Object key = scope.codec(distinct.shape()).read(distinct.batch(), id);
    return model.pair(key, groups.length == 1 ? groups[0] : model.tuple(groups));
  }
}
