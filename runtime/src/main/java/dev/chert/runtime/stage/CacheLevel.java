package dev.chert.runtime.stage;

/**
 * How a cache keeps rows that have no column form. Columns and copies lie off the heap at every
 * level, and go to disk when the budget is short.
 */
public enum CacheLevel {
  /** The objects themselves. A partition that outgrows the heap is not kept. */
  OBJECTS,
  /** The objects themselves, and copies of those that outgrow the heap. */
  OBJECTS_OR_COPIES,
  /** Serialized copies. */
  COPIES;

  /** The nearest level that keeps every partition. */
  public CacheLevel keepingAll() {
    return this == OBJECTS ? OBJECTS_OR_COPIES : this;
  }
}
