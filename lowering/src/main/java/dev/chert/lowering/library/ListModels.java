package dev.chert.lowering.library;

import dev.chert.lowering.symbolic.Unmodelled;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The models of lists. They are given groups too, for which {@code get} lowers just the same. */
final class ListModels {
  private ListModels() {}

  /** Any list that exists only symbolically. */
  static final class OfList {
    private OfList() {}

    static boolean isEmpty(List<Object> list) {
      return list.size() == 0;
    }

    static Iterator<Object> iterator(List<Object> list) {
      return new Cursor(list);
    }

    static StreamModels.Elements stream(List<Object> list) {
      return StreamModels.over(list);
    }

    static StreamModels.Elements spliterator(List<Object> list) {
      return stream(list);
    }

    static void forEach(List<Object> list, Consumer<Object> action) {
      Objects.requireNonNull(action);
      for (Object element : list) {
        action.accept(element);
      }
    }

    static boolean addAll(List<Object> list, Collection<Object> more) {
      for (Object element : more) {
        list.add(element);
      }
      return !more.isEmpty();
    }

    static boolean contains(List<Object> list, Object wanted) {
      return indexOf(list, wanted) >= 0;
    }

    static int indexOf(List<Object> list, @Nullable Object wanted) {
      if (wanted == null) {
        throw new Unmodelled(); // Some lists refuse it, and others look for it.
      }
      for (int i = 0; i < list.size(); i++) {
        if (wanted.equals(list.get(i))) {
          return i;
        }
      }
      return -1;
    }

    static int hashCode(List<Object> list) {
      int hash = 1;
      for (Object element : list) {
        hash = 31 * hash + Objects.hashCode(element);
      }
      return hash;
    }

    static String toString(List<Object> list) {
      StringBuilder text = new StringBuilder("[");
      for (int i = 0; i < list.size(); i++) {
        text.append(i == 0 ? "" : ", ").append(list.get(i));
      }
      return text.append(']').toString();
    }

    @SuppressWarnings("JdkObsolete") // An ArrayList would be symbolic again.
    static List<Object> copyToHeap(List<Object> list) {
      List<Object> copy = new LinkedList<>();
      for (Object element : list) {
        copy.add(element);
      }
      return copy;
    }
  }

  /** The constructors of {@link ArrayList}. */
  static final class OfArrayList {
    private OfArrayList() {}

    static List<Object> construct(int capacity) {
      if (capacity < 0) {
        throw new IllegalArgumentException();
      }
      return new ArrayList<>();
    }

    static List<Object> construct(Collection<Object> elements) {
      List<Object> list = new ArrayList<>();
      list.addAll(elements);
      return list;
    }
  }

  /** The model of {@link Collections}. */
  static final class OfCollections {
    private OfCollections() {}

    static Iterator<Object> emptyIterator() {
      return Collections.emptyList().iterator();
    }

    static Comparator<Object> reverseOrder() {
      return Comparators.reverseOrder();
    }

    static Comparator<Object> reverseOrder(Comparator<Object> forward) {
      return Comparators.reverse(forward);
    }

    static Object max(Collection<Object> elements) {
      return max(elements, Comparators.naturalOrder());
    }

    static Object min(Collection<Object> elements) {
      return min(elements, Comparators.naturalOrder());
    }

    static Object max(Collection<Object> elements, @Nullable Comparator<Object> given) {
      Comparator<Object> order = given == null ? Comparators.naturalOrder() : given;
      Iterator<Object> each = elements.iterator();
      Object best = each.next();
      while (each.hasNext()) {
        Object next = each.next();
        best = order.compare(next, best) > 0 ? next : best;
      }
      return best;
    }

    static Object min(Collection<Object> elements, @Nullable Comparator<Object> given) {
      Comparator<Object> order = given == null ? Comparators.naturalOrder() : given;
      Iterator<Object> each = elements.iterator();
      Object best = each.next();
      while (each.hasNext()) {
        Object next = each.next();
        best = order.compare(next, best) < 0 ? next : best;
      }
      return best;
    }
  }

  /** Stands in for a list's iterator. */
  static final class Cursor implements Iterator<Object> {
    private final List<Object> list;
    private final int version;
    private int next;
    private boolean isPushing;

    Cursor(List<Object> list) {
      this.list = list;
      this.version = versionOf(list);
    }

    @Override
    public boolean hasNext() {
      checkUsable();
      return next < list.size();
    }

    @Override
    public Object next() {
      checkUsable();
      return read(list, next++);
    }

    @Override
    public void forEachRemaining(Consumer<Object> action) {
      Objects.requireNonNull(action);
      while (hasNext()) {
        Object element = next();
        isPushing = true;
        action.accept(element);
        isPushing = false;
      }
    }

    @Override
    public void remove() {
      throw new Unmodelled();
    }

    /** An intrinsic, which tells that all that this cursor reads are different elements. */
    Object read(List<Object> elements, int index) {
      return elements.get(index);
    }

    /** An intrinsic, which also counts the changes that keep the size. */
    static int versionOf(List<Object> elements) {
      return elements.size();
    }

    private void checkUsable() {
      if (isPushing) {
        throw new Unmodelled(); // Some iterators move as they push, and others only at the end.
      } else if (versionOf(list) != version) {
        throw new IllegalStateException();
      }
    }
  }
}
