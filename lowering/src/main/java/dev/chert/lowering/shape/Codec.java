package dev.chert.lowering.shape;

import dev.chert.memory.Raw;
import dev.chert.memory.Region;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Table;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Moves objects of one shape into and out of columns. One thread at a time uses a codec. */
public abstract class Codec {
  /** The first of this shape's columns. */
  final int column;

  Codec(int column) {
    this.column = column;
  }

  /** Lists are taken apart in memory from {@code region}. */
  public static Codec of(Shape shape, Region region) {
    if (objectsWithIdentity(shape) < 2) {
      return of(shape, 0, region, null);
    }
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    return new AliasCheck(of(shape, 0, region, seen), seen);
  }

  public abstract @Nullable Object read(Batch batch, int row);

  /**
   * Fills the array with the rows from {@code from} on. A column at a time, this takes fewer calls.
   */
  public void readAll(Batch batch, int from, @Nullable Object[] rows) {
    for (int i = 0; i < rows.length; i++) {
      rows[i] = read(batch, from + i);
    }
  }

  /**
   * Sets a row that the table has room for. Returns false if the value has another shape; the row
   * is then half written.
   */
  public abstract boolean write(@Nullable Object value, Table table, int row);

  /** Adds a row, unless the value has another shape. */
  public final boolean append(@Nullable Object value, Table table) {
    table.reserve(1);
    boolean fits = write(value, table, table.size());
    if (fits) {
      table.setSize(table.size() + 1);
    }
    return fits;
  }

  static Codec of(Shape shape, int column, Region region, @Nullable Set<Object> seen) {
    if (shape instanceof Shape.Scalar scalar) {
      return new ScalarCodec(scalar, column);
    } else if (shape instanceof Shape.Struct struct) {
      return new StructCodec(struct, column, region, seen);
    } else if (shape instanceof Shape.Sequence sequence) {
      return new SequenceCodec(sequence, column, region, seen);
    } else if (shape instanceof Shape.OrNull orNull) {
      return new OrNullCodec(orNull, column, of(orNull.value(), column + 1, region, seen));
    } else if (shape instanceof Shape.Singleton singleton) {
      return new SingletonCodec(singleton.instance(), column);
    } else if (shape instanceof Shape.Enumerated enumerated) {
      return new EnumCodec(enumerated.type(), column);
    } else if (shape instanceof JdkValue kind) {
      return new JdkValueCodec(kind, column);
    }
    return new SpecialCodec((Shape.Special) shape, column);
  }

  /** Counts up to two. */
  private static int objectsWithIdentity(Shape shape) {
    int inParts = shape.parts().stream().mapToInt(Codec::objectsWithIdentity).sum();
    if (shape instanceof Shape.Sequence sequence) {
      return 2 * inParts + (sequence.container().isMutable() ? 1 : 0);
    }
    return inParts + (shape instanceof Shape.Struct struct && !struct.layout().isValue() ? 1 : 0);
  }

  /** Has a row that holds one mutable object twice not fit, since it would come back as two. */
  private static final class AliasCheck extends Codec {
    private final Codec row;
    private final Set<Object> seen;

    AliasCheck(Codec row, Set<Object> seen) {
      super(0);
      this.row = row;
      this.seen = seen;
    }

    @Override
    public @Nullable Object read(Batch batch, int index) {
      return row.read(batch, index);
    }

    @Override
    public boolean write(@Nullable Object value, Table table, int index) {
      boolean fits = row.write(value, table, index);
      seen.clear();
      return fits;
    }
  }

  private static final class StructCodec extends Codec {
    private final Layout layout;
    private final Codec[] fields;
    private final @Nullable Object[] cells;
    private final @Nullable Set<Object> seen;

    StructCodec(Shape.Struct shape, int column, Region region, @Nullable Set<Object> seen) {
      super(column);
      this.layout = shape.layout();
      this.seen = layout.isValue() ? null : seen;
      fields = new Codec[layout.size()];
      cells = new Object[layout.size()];
      for (int i = 0, next = column; i < fields.length; i++) {
        fields[i] = of(shape.parts().get(i), next, region, seen);
        next += shape.parts().get(i).lanes().size();
      }
    }

    @Override
    public Object read(Batch batch, int row) {
      for (int i = 0; i < fields.length; i++) {
        cells[i] = fields[i].read(batch, row);
      }
      return layout.make(cells);
    }

    @Override
    public void readAll(Batch batch, int from, @Nullable Object[] rows) {
      Assembler assembler = layout.assemblerFor(rows.length);
      Assembler.Cells columns = new Assembler.Cells(fields.length);
      for (int i = 0; i < fields.length; i++) {
        if (assembler != null && layout.cellType(i).isPrimitive()) {
          columns.addresses[i] = batch.column(fields[i].column).skip(from).address();
        } else {
          columns.objects[i] = new Object[rows.length];
          fields[i].readAll(batch, from, columns.objects[i]);
        }
      }
      if (assembler != null) {
        assembler.makeAll(columns, rows);
      } else {
        layout.makeAll(columns.objects, rows);
      }
    }

    @Override
    public boolean write(@Nullable Object value, Table table, int row) {
      if (value == null || !layout.describes(value) || (seen != null && !seen.add(value))) {
        return false;
      }
      for (int i = 0; i < fields.length; i++) {
        if (!fields[i].write(layout.cell(value, i), table, row)) {
          return false;
        }
      }
      return true;
    }
  }

  private static final class OrNullCodec extends Codec {
    private final Codec present;
    private final @Nullable Object absent;
    private final int columns;

    OrNullCodec(Shape.OrNull shape, int column, Codec present) {
      super(column);
      this.present = present;
      this.absent = shape.nullObject();
      this.columns = shape.lanes().size();
    }

    @Override
    public @Nullable Object read(Batch batch, int row) {
      boolean isNull = Raw.getInt(batch.column(column).address() + 4L * row) == 0;
      return isNull ? absent : present.read(batch, row);
    }

    @Override
    public boolean write(@Nullable Object value, Table table, int row) {
      if (value == absent) {
        for (int i = column; i < column + columns; i++) {
          table.column(i).clear(row);
        }
        return true;
      }
      Raw.putInt(table.column(column).address() + 4L * row, 1);
      return present.write(value, table, row);
    }
  }

  private static final class SingletonCodec extends Codec {
    private final Object instance;

    SingletonCodec(Object instance, int column) {
      super(column);
      this.instance = instance;
    }

    @Override
    public Object read(Batch batch, int row) {
      return instance;
    }

    @Override
    public boolean write(@Nullable Object value, Table table, int row) {
      return value == instance;
    }
  }

  private static final class EnumCodec extends Codec {
    private final Class<?> type;
    private final Object[] constants;

    EnumCodec(Class<?> type, int column) {
      super(column);
      this.type = type;
      this.constants = type.getEnumConstants();
    }

    @Override
    public Object read(Batch batch, int row) {
      return constants[Raw.getInt(batch.column(column).address() + 4L * row)];
    }

    @Override
    public boolean write(@Nullable Object value, Table table, int row) {
      if (value instanceof Enum<?> constant && type.isInstance(value)) {
        @SuppressWarnings("EnumOrdinal") // Columns do not outlive the class.
        int ordinal = constant.ordinal();
        Raw.putInt(table.column(column).address() + 4L * row, ordinal);
        return true;
      }
      return false;
    }
  }

  private static final class SpecialCodec extends Codec {
    private final Shape.Special shape;

    SpecialCodec(Shape.Special shape, int column) {
      super(column);
      this.shape = shape;
    }

    @Override
    public @Nullable Object read(Batch batch, int row) {
      return shape == Shape.Special.OPAQUE ? batch.column(column).object(row) : null;
    }

    @Override
    public boolean write(@Nullable Object value, Table table, int row) {
      if (shape == Shape.Special.OPAQUE) {
        table.column(column).setObject(row, value);
        return true;
      }
      return shape == Shape.Special.NULL && value == null;
    }
  }
}
