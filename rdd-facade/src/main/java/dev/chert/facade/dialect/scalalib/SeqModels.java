package dev.chert.facade.dialect.scalalib;

import dev.chert.lowering.library.ArrayModels;
import dev.chert.lowering.symbolic.Unmodelled;
import java.util.ArrayList;
import java.util.NoSuchElementException;
import java.util.Objects;
import scala.Function1;
import scala.Tuple2;
import scala.collection.AbstractIterator;
import scala.collection.IndexedSeq;
import scala.collection.IterableOnce;
import scala.collection.Iterator;
import scala.collection.Seq;
import scala.collection.View;
import scala.collection.immutable.ArraySeq;
import scala.collection.immutable.List;
import scala.collection.immutable.List$;
import scala.collection.immutable.Vector;
import scala.collection.immutable.Vector$;
import scala.collection.mutable.ArrayBuffer;
import scala.collection.mutable.ArrayBuffer$;
import scala.collection.mutable.Buffer;
import scala.collection.mutable.Builder;
import scala.collection.mutable.ListBuffer;
import scala.collection.mutable.ListBuffer$;
import scala.math.Ordering;
import scala.runtime.BoxesRunTime;

/**
 * The model of List, Vector, ArrayBuffer and ListBuffer, which all lie in memory as a Java list
 * does. Their other methods are the general ones of a Seq, which build on these.
 */
final class SeqModels {
  private SeqModels() {}

  static Object apply(Seq<Object> seq, int index) {
    return read(new Object[0], seq, index);
  }

  static Object apply(Seq<Object> seq, Object index) {
    return apply(seq, BoxesRunTime.unboxToInt(index));
  }

  static Object head(Seq<Object> seq) {
    return apply(seq, 0);
  }

  static Object last(Seq<Object> seq) {
    return apply(seq, seq.length() - 1);
  }

  static boolean isEmpty(Seq<Object> seq) {
    return seq.length() == 0;
  }

  static int lengthCompare(Seq<Object> seq, int length) {
    return seq.length() < length ? -1 : seq.length() > length ? 1 : 0;
  }

  static boolean canEqual(Seq<Object> seq, Object other) {
    return !(seq instanceof Vector
            && other instanceof scala.collection.immutable.IndexedSeq<?> that)
        || seq.length() == that.length();
  }

  /** It decides whether a sum starts from zero, which shows in that of {@code -0.0}. */
  static int knownSize(Seq<Object> seq) {
    if (seq instanceof List) {
      return seq.length() > 0 ? -1 : 0;
    }
    return seq.length();
  }

  static Iterator<Object> iterator(Seq<Object> seq) {
    return new Cursor(seq, false);
  }

  static Iterator<Object> reverseIterator(Seq<Object> seq) {
    return new Cursor(seq, true);
  }

  static Object iterableFactory(Seq<Object> seq) {
    return seq instanceof List
        ? List$.MODULE$
        : seq instanceof Vector
            ? Vector$.MODULE$
            : seq instanceof ArrayBuffer ? ArrayBuffer$.MODULE$ : ListBuffer$.MODULE$;
  }

  static String className(Seq<Object> seq) {
    return seq instanceof List
        ? "List"
        : seq instanceof Vector
            ? "Vector"
            : seq instanceof ArrayBuffer ? "ArrayBuffer" : "ListBuffer";
  }

  static Object toList(Seq<Object> seq) {
    return seq instanceof List ? seq : as(List.class, seq instanceof Buffer ? seq : copy(seq));
  }

  /** The tail, to a pattern. */
  static Object next$access$1(Seq<Object> list) {
    return list.tail();
  }

  static Object drop(Seq<Object> seq, int count) {
    return slice(seq, count, seq.length());
  }

  static Object take(Seq<Object> seq, int count) {
    return slice(seq, 0, count);
  }

  static Object slice(Seq<Object> seq, int from, int until) {
    ArrayList<Object> slice = new ArrayList<>();
    for (int i = Math.max(from, 0); i < until && i < seq.length(); i++) {
      slice.add(read(slice, seq, i));
    }
    return like(seq, slice);
  }

  /** A buffer might change between two windows. */
  static Object sliding(Seq<Object> seq, int size, int step) {
    if (seq instanceof Buffer) {
      throw new Unmodelled();
    }
    return IteratorModels.windows(seq.length(), size, step)
        .map(start -> slice(seq, start, start + size));
  }

  static Object grouped(Seq<Object> seq, int size) {
    return sliding(seq, size, size);
  }

  static Object partition(Seq<Object> seq, Function1<Object, Boolean> test) {
    ArrayList<Object> passing = new ArrayList<>();
    ArrayList<Object> failing = new ArrayList<>();
    IteratorModels.forEach(
        seq.iterator(), element -> (test.apply(element) ? passing : failing).add(element));
    return new Tuple2<>(like(seq, passing), like(seq, failing));
  }

  static Object unzip(Seq<Object> seq, Function1<Object, Tuple2<Object, Object>> asPair) {
    ArrayList<Object> firsts = new ArrayList<>();
    ArrayList<Object> seconds = new ArrayList<>();
    IteratorModels.forEach(
        seq.iterator(),
        element -> {
          Tuple2<Object, Object> pair = asPair.apply(element);
          firsts.add(pair._1());
          seconds.add(pair._2());
        });
    return new Tuple2<>(like(seq, firsts), like(seq, seconds));
  }

  /** An immutable sequence does not ask for the key of its only element. */
  static Object distinctBy(Seq<Object> seq, Function1<Object, Object> keyOf) {
    boolean asks = seq instanceof Buffer || seq.length() > 1;
    return like(seq, copy(seq.iterator().distinctBy(each -> asks ? keyOf.apply(each) : null)));
  }

  static Object reverse(Seq<Object> seq) {
    ArrayList<Object> reversed = new ArrayList<>();
    for (int i = seq.length() - 1; i >= 0; i--) {
      reversed.add(read(reversed, seq, i));
    }
    return like(seq, reversed);
  }

  static Object prepended(Seq<Object> seq, Object first) {
    ArrayList<Object> all = new ArrayList<>();
    all.add(first);
    return like(seq, addTo(all, seq));
  }

  static Object appended(Seq<Object> seq, Object last) {
    java.util.List<Object> all = copy(seq);
    all.add(last);
    return like(seq, all);
  }

  static Object prependedAll(Seq<Object> seq, IterableOnce<Object> prefix) {
    return like(seq, addTo(copy(prefix), seq));
  }

  static Object $colon$colon$colon(Seq<Object> list, List<Object> prefix) {
    return prependedAll(list, prefix);
  }

  static Object appendedAll(Seq<Object> seq, IterableOnce<Object> suffix) {
    return like(seq, addTo(copy(seq), suffix));
  }

  /** A ListBuffer grows only at the end, so a lazy source that looks into it sees it as it was. */
  static Object addAll(Buffer<Object> buffer, IterableOnce<Object> more) {
    if (buffer instanceof ListBuffer && (more instanceof Iterator || more instanceof View)) {
      copy(more).forEach(buffer::addOne);
    } else {
      IteratorModels.forEach(more.iterator(), buffer::addOne);
    }
    return buffer;
  }

  /** Of a buffer as a builder. */
  static Object result(Seq<Object> buffer) {
    return buffer instanceof ListBuffer ? toList(buffer) : buffer;
  }

  static void sizeHint(Seq<Object> buffer, int size) {}

  static void sizeHint(Seq<Object> buffer, IterableOnce<Object> like, int more) {}

  static java.util.List<Object> copy(IterableOnce<?> elements) {
    return addTo(new ArrayList<>(), elements);
  }

  static java.util.List<Object> addTo(java.util.List<Object> list, IterableOnce<?> elements) {
    IteratorModels.forEach(elements.iterator(), list::add);
    return list;
  }

  /** An intrinsic, which tells that all that one reader reads are different elements. */
  static Object read(Object reader, Seq<Object> seq, int index) {
    return seq.apply(index);
  }

  /** An intrinsic: the elements that an ArrayList or a buffer has now, as a {@code type}. */
  static Object as(Class<?> type, Object list) {
    return Objects.requireNonNull(ScalaSequences.containerOf(type))
        .make(((ArrayList<?>) list).toArray());
  }

  private static Object like(Seq<Object> seq, java.util.List<Object> elements) {
    return as(
        seq instanceof List ? List.class : seq instanceof Vector ? Vector.class : seq.getClass(),
        elements);
  }

  /** The model of SeqOps, which a group has too. */
  static final class OfAnySeq {
    private OfAnySeq() {}

    static Object sorted(Seq<Object> seq, Ordering<Object> order) {
      java.util.List<Object> elements = copy(seq);
      elements.sort(Objects.requireNonNull(order));
      @SuppressWarnings("unchecked") // Of objects, like all these.
      IterableOnce<Object> sorted = (IterableOnce<Object>) as(List.class, elements);
      return seq.fromSpecific(sorted);
    }
  }

  /** The model of the immutable ArraySeq, which an array's {@code toSeq} gives. */
  static final class OfArraySeq {
    private OfArraySeq() {}

    static Object map(Seq<Object> seq, Function1<Object, Object> function) {
      return new ArraySeq.ofRef<>(
          (Object[]) ArrayModels.toArray(copy(seq.iterator().map(function)), Object.class));
    }
  }

  /** The model of their companion objects. */
  static final class OfFactory {
    private OfFactory() {}

    static Object from(Object factory, IterableOnce<Object> elements) {
      Class<?> type =
          factory instanceof List$
              ? List.class
              : factory instanceof Vector$
                  ? Vector.class
                  : factory instanceof ArrayBuffer$ ? ArrayBuffer.class : ListBuffer.class;
      return type == List.class && elements instanceof List ? elements : as(type, copy(elements));
    }

    static Object vectorBuilder(Object factory) {
      return new VectorBuilder();
    }
  }

  private static final class VectorBuilder implements Builder<Object, Object> {
    private final ArrayList<Object> elements = new ArrayList<>();

    @Override
    public VectorBuilder addOne(Object element) {
      elements.add(element);
      return this;
    }

    @Override
    public int knownSize() {
      return elements.size();
    }

    @Override
    public void clear() {
      throw new Unmodelled();
    }

    @Override
    public Object result() {
      return as(Vector.class, elements);
    }
  }

  private static final class Cursor extends AbstractIterator<Object> {
    private final Seq<Object> seq;
    private final boolean isReversed;
    private final int length;
    private int next;
    private int end;

    Cursor(Seq<Object> seq, boolean isReversed) {
      this.seq = seq;
      this.isReversed = isReversed;
      this.length = seq.length();
      this.end = length;
    }

    @Override
    public boolean hasNext() {
      if (seq.length() != length) {
        throw new IllegalStateException();
      }
      return next < end;
    }

    @Override
    public Object next() {
      if (next >= end) {
        throw new NoSuchElementException();
      }
      return read(this, seq, isReversed ? length - ++next : next++);
    }

    @Override
    public int knownSize() {
      return seq instanceof IndexedSeq && !isReversed ? end - next : -1;
    }

    /** A Vector's iterator gives a slice, and stays where it is. */
    @Override
    @SuppressWarnings("unchecked") // A slice is like its sequence.
    public Vector<Object> toVector() {
      return seq instanceof Vector && !isReversed
          ? (Vector<Object>) SeqModels.slice(seq, next, end)
          : super.toVector();
    }

    /** On an indexed sequence, {@code drop}, {@code take} and {@code slice} cut this very one. */
    @Override
    public Iterator<Object> sliceIterator(int from, int until) {
      if (!(seq instanceof IndexedSeq)) {
        return super.sliceIterator(from, until);
      }
      if (until >= 0) {
        end = next + Math.min(until, end - next);
      }
      next += Math.min(Math.max(from, 0), end - next);
      return this;
    }
  }
}
