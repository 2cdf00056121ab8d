package dev.chert.runtime.operator;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Join} has for one key, as objects. A value is one object in all the rows that it
 * goes into, also if this has been to disk in between.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Partners(
    JoinType type, @Nullable Object key, @Nullable Object[] lefts, @Nullable Object[] rights)
    implements Serializable {

  /** The key has at least one. */
  Iterator<?> rows(RowModel model) {
    int width = Math.max(1, rights.length);
    long pairs = (long) Math.max(1, lefts.length) * width;
    return new Iterator<Object>() {
      private long next;

      @Override
      public boolean hasNext() {
        return next < pairs;
      }

      @Override
      public Object next() {
        Object left = valueAt(model, lefts, (int) (next / width), type.keepsRight());
        Object right = valueAt(model, rights, (int) (next++ % width), type.keepsLeft());
        return model.pair(key, model.pair(left, right));
      }
    };
  }

  private static @Nullable Object valueAt(
      RowModel model, @Nullable Object[] side, int index, boolean isOptional) {
    if (!isOptional) {
      return side[index];
    }
    return side.length == 0 ? model.absent() : model.present(side[index]);
  }
}
