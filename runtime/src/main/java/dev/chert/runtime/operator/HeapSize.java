package dev.chert.runtime.operator;

import dev.chert.lowering.bytecode.ClassFile;
import dev.chert.lowering.shape.Codec;
import dev.chert.lowering.shape.Layout;
import dev.chert.lowering.shape.Shape;
import dev.chert.memory.FieldReader;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Estimates what rows take on the heap, from samples that are taken less often as they grow. */
final class HeapSize {
  private static final int SAMPLES = 16;
  private static final int SAMPLED_ELEMENTS = 4;
  private static final int DEEPEST = 6;
  private static final int HEADER = 16;
  private static final int REFERENCE = 4;
  private static final int MAP_ENTRY = 40;

  /** A link of a list, or an element's share of a tree. */
  private static final int LIBRARY_NODE = 24;

  /** About what the engine and the rows in transit take. */
  private static final long ALWAYS_IN_USE = 16 << 20;

  private final TaskScope scope;
  private long bytesPerRow;
  private long calls;
  private long nextSample;

  HeapSize(TaskScope scope) {
    this.scope = scope;
  }

  /** Refuses a group now, where the collector would struggle with it for long and then give up. */
  static void checkGroupFits(long bytes) {
    long heap = Runtime.getRuntime().maxMemory();
    long limit = Math.max(heap / 4, heap / 4 * 3 - ALWAYS_IN_USE);
    if (bytes > limit) {
      throw new IllegalStateException(
          ("The values of one key, as objects, are over the limit of %,d MB that this heap"
                  + " allows. Give the JVM more (--driver-memory), or reduce them instead of grouping")
              .formatted(limit >> 20));
    }
  }

  /** Of the parts of the rows that are objects. */
  long of(Rows.Columns rows) {
    return rows.shape().isOffHeap() ? 0 : asObjects(rows);
  }

  /** Of all the rows, were they objects. Rows may grow, so calls count and not rows. */
  long asObjects(Rows.Columns rows) {
    int size = rows.batch().size();
    if (size > 1 && ++calls >= nextSample) {
      nextSample = calls + calls / 4 + 1;
      bytesPerRow = sample(rows, Math.min(SAMPLES, size));
    }
    return bytesPerRow * size;
  }

  /** The first half of the sample only marks what rows share, which is then not counted. */
  private long sample(Rows.Columns rows, int count) {
    Codec codec = scope.codec(rows.shape());
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    long bytes = 0;
    for (int i = 0; i < count; i++) {
      int place = i < count / 2 ? 2 * i + 1 : 2 * (i - count / 2);
      long size =
          sizeOf(
              codec.read(rows.batch(), (int) ((long) rows.batch().size() * place / count)),
              seen,
              0);
      bytes += i < count / 2 ? 0 : size;
    }
    return bytes / (count - count / 2) + HEADER;
  }

  private long sizeOf(@Nullable Object value, Set<Object> seen, int depth) {
    if (value == null || depth > DEEPEST || !seen.add(value)) {
      return 0;
    }
    Class<?> type = value.getClass();
    if (value instanceof CharSequence text) {
      return 3L * HEADER + text.length();
    } else if (value instanceof Object[] array) {
      return sizeOfElements(Arrays.asList(array), REFERENCE, seen, depth);
    } else if (type.isArray()) {
      int width =
          value instanceof byte[]
              ? 1
              : value instanceof long[] || value instanceof double[] ? 8 : 4;
      return HEADER + (long) width * Array.getLength(value);
    } else if (value instanceof Collection<?> elements
        && (ClassFile.isJdk(type) || type == scope.model().group().type())) {
      return sizeOfElements(
          elements, value instanceof Set<?> ? MAP_ENTRY : 2 * REFERENCE, seen, depth);
    } else if (value instanceof Map<?, ?> map && ClassFile.isJdk(type)) {
      return sizeOfElements(map.keySet(), MAP_ENTRY, seen, depth)
          + sizeOfElements(map.values(), 0, seen, depth);
    }
    Collection<?> held = scope.model().heldElements(value);
    if (held != null) {
      return sizeOfElements(held, LIBRARY_NODE, seen, depth);
    }
    Layout layout = scope.shapes().layoutOf(type);
    if (layout == null) {
      return Shape.Scalar.of(type) != null ? HEADER : 4 * HEADER + sizeOfArrays(value, seen);
    }
    long bytes = HEADER;
    for (int i = 0; i < layout.size(); i++) {
      bytes +=
          layout.cellType(i).isPrimitive()
              ? (layout.cellType(i) == long.class || layout.cellType(i) == double.class ? 8 : 4)
              : REFERENCE + sizeOf(layout.cell(value, i), seen, depth + 1);
    }
    return bytes;
  }

  /** Those that a closed class holds, as a BitSet or a BigInteger does. */
  private long sizeOfArrays(Object holder, Set<Object> seen) {
    return FieldReader.ofInstances(holder.getClass()).stream()
        .filter(field -> field.type().isArray())
        .mapToLong(field -> sizeOf(field.read(holder), seen, DEEPEST))
        .sum();
  }

  private long sizeOfElements(Collection<?> elements, int overhead, Set<Object> seen, int depth) {
    long bytes = 0;
    int sampled = 0;
    for (Iterator<?> each = elements.iterator();
        sampled < SAMPLED_ELEMENTS && each.hasNext();
        sampled++) {
      bytes += sizeOf(each.next(), seen, depth + 1);
    }
    return 2 * HEADER + elements.size() * (overhead + bytes / Math.max(1, sampled));
  }
}
