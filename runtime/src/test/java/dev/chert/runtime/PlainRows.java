package dev.chert.runtime;

import dev.chert.lowering.RowFunction;
import dev.chert.lowering.shape.Container;
import dev.chert.lowering.shape.Shapes;
import dev.chert.lowering.symbolic.Intrinsics;
import dev.chert.runtime.operator.RowModel;
import dev.chert.runtime.operator.RowSerializer;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Objects;

/** Rows without Scala: pairs, lists as groups, and Java's equality. */
final class PlainRows implements RowModel {
  static final class Pair implements Serializable {
    private static final long serialVersionUID = 1L;
    private final Object key;
    private final Object value;

    Pair(Object key, Object value) {
      this.key = key;
      this.value = value;
    }

    Object key() {
      return key;
    }

    Object value() {
      return value;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Pair pair
          && Objects.equals(key, pair.key)
          && Objects.equals(value, pair.value);
    }

    @Override
    public int hashCode() {
      return Objects.hash(key, value);
    }

    @Override
    public String toString() {
      return "(" + key + "," + value + ")";
    }
  }

  record Maybe(Object value) implements Serializable {}

  record Serializer() implements RowSerializer {
    @Override
    public Writer open(OutputStream out) throws IOException {
      ObjectOutputStream objects = new ObjectOutputStream(out);
      return new Writer() {
        @Override
        public void write(Object value) throws IOException {
          objects.writeObject(value);
        }

        @Override
        public void close() throws IOException {
          objects.close();
        }
      };
    }

    @Override
    public Reader open(InputStream in) throws IOException {
      ObjectInputStream objects = new ObjectInputStream(in);
      return new Reader() {
        @Override
        public Object read() throws IOException {
          try {
            return objects.readObject();
          } catch (ClassNotFoundException e) {
            throw new IOException(e);
          }
        }

        @Override
        public void close() throws IOException {
          objects.close();
        }
      };
    }
  }

  @Override
  public void teach(Shapes shapes) {
    shapes.addTuple(Pair.class, this::tuple);
    shapes.addTuple(Maybe.class, cells -> new Maybe(cells[0]));
  }

  @Override
  public void teach(Intrinsics intrinsics) {}

  @Override
  public Class<?> tupleClass(int size) {
    return Pair.class;
  }

  @Override
  public Object tuple(Object[] fields) {
    return new Pair(fields[0], fields[1]);
  }

  @Override
  public Object pair(Object key, Object value) {
    return new Pair(key, value);
  }

  @Override
  public Object key(Object pair) {
    return ((Pair) pair).key();
  }

  @Override
  public Object value(Object pair) {
    return ((Pair) pair).value();
  }

  @Override
  public Container group() {
    return Container.ARRAY_LIST;
  }

  @Override
  public Class<?> optionalClass() {
    return Maybe.class;
  }

  @Override
  public Object present(Object value) {
    return new Maybe(value);
  }

  @Override
  public Object absent() {
    return new Maybe(null);
  }

  @Override
  public boolean looselyEqual(Object a, Object b) {
    return Objects.equals(a, b);
  }

  @Override
  public RowFunction looseHash() {
    return Objects::hashCode;
  }

  @Override
  public int combinerHash(int partition, int looseHash) {
    return 31 * partition + looseHash;
  }
}
