package org.apache.spark.util;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A list of everything that was added. */
public class CollectionAccumulator<T> extends AccumulatorV2<T, List<T>> {
  private static final long serialVersionUID = 1L;

  private final ArrayList<T> elements = new ArrayList<>();

  @Override
  public synchronized void add(T element) {
    elements.add(element);
  }

  @Override
  public void merge(AccumulatorV2<T, List<T>> other) {
    if (!(other instanceof CollectionAccumulator<?>)) {
      throw cannotMerge(other);
    }
    List<T> added = other.value();
    synchronized (this) {
      elements.addAll(added);
    }
  }

  public synchronized void setValue(List<T> value) {
    elements.clear();
    elements.addAll(value);
  }

  @Override
  public synchronized void reset() {
    elements.clear();
  }

  @Override
  public CollectionAccumulator<T> copy() {
    CollectionAccumulator<T> copy = new CollectionAccumulator<>();
    copy.setValue(value());
    return copy;
  }

  @Override
  public CollectionAccumulator<T> copyAndReset() {
    return new CollectionAccumulator<>();
  }

  @Override
  public synchronized boolean isZero() {
    return elements.isEmpty();
  }

  @Override
  public synchronized List<T> value() {
    return Collections.unmodifiableList(new ArrayList<>(elements));
  }
}
