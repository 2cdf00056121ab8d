package dev.chert.runtime.storage;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * All blocks of one engine. Blocks are freed when their owner is unreachable; and since off-heap
 * memory gives the garbage collector no reason to find that out, the store prompts it. Thread-safe.
 */
public final class BlockStore implements AutoCloseable {
  /** Less growth than this is not worth a collection. */
  private static final long MIN_GROWTH_BYTES = 64L << 20;

  /** A collection is cheap if it takes one part in this many of the time since the last. */
  private static final int COLLECTION_TIME_SHARE = 20;

  /**
   * It also pays for itself if the store has grown by this much per nanosecond that it takes: fresh
   * pages and spills cost more than a nanosecond per byte.
   */
  private static final int GROWTH_PER_COLLECTION_NANO = 4;

  private final Map<Reference<?>, Blocks<?>> byOwner = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> unreachable = new ReferenceQueue<>();
  private final AtomicLong retainedBytes = new AtomicLong();
  private final AtomicLong epoch = new AtomicLong();
  private final AtomicLong discards = new AtomicLong();
  private final long minGrowthBytes;
  private long liveBytes;
  private long collectionNanos;
  private long collectedAtNanos = System.nanoTime();
  private volatile boolean heapIsShort;
  private volatile boolean closed;

  public BlockStore(long budgetBytes) {
    this.minGrowthBytes = Math.min(MIN_GROWTH_BYTES, budgetBytes / 8);
  }

  /** An empty set of blocks that lives no longer than {@code owner}. */
  public <T> Blocks<T> create(Object owner, ToLongFunction<T> bytesOf, Consumer<T> free) {
    Blocks<T> blocks = new Blocks<>(this, bytesOf, free);
    byOwner.put(new WeakReference<>(owner, unreachable), blocks);
    return blocks;
  }

  /** Frees what is known to be garbage, and looks for more if the store has grown by half. */
  public synchronized void tidy() {
    for (Reference<?> owner = unreachable.poll(); owner != null; owner = unreachable.poll()) {
      forget(owner);
    }
    long retained = retainedBytes.get();
    liveBytes = Math.min(liveBytes, retained);
    long growth = retained - liveBytes;
    boolean isAffordable =
        System.nanoTime() - collectedAtNanos >= collectionNanos * COLLECTION_TIME_SHARE
            || growth >= collectionNanos * GROWTH_PER_COLLECTION_NANO;
    if ((heapIsShort || growth > Math.max(minGrowthBytes, liveBytes / 2)) && isAffordable) {
      collectGarbage();
    }
  }

  /** Notes that cached objects fill their share of the heap. Some of them may be garbage. */
  public void noteHeapIsShort() {
    heapIsShort = true;
  }

  /** Marks the start of a job, or the end of a map stage. */
  public void nextEpoch() {
    epoch.incrementAndGet();
  }

  /** How many blocks have been taken from under the jobs that read them. */
  public long discards() {
    return discards.get();
  }

  @Override
  public void close() {
    closed = true;
    byOwner.values().forEach(Blocks::freeIfUnwanted);
    byOwner.clear();
  }

  boolean isClosed() {
    return closed;
  }

  long epoch() {
    return epoch.get();
  }

  void retain(long bytes) {
    retainedBytes.addAndGet(bytes);
  }

  void countDiscard() {
    discards.incrementAndGet();
  }

  private void collectGarbage() {
    long start = System.nanoTime();
    System.gc();
    collectedAtNanos = System.nanoTime();
    collectionNanos = collectedAtNanos - start;
    // References are cleared by now, but reach the queue later.
    for (Reference<?> owner : byOwner.keySet()) {
      if (owner.get() == null) {
        forget(owner);
      }
    }
    liveBytes = retainedBytes.get();
    heapIsShort = false;
  }

  private void forget(Reference<?> owner) {
    Blocks<?> blocks = byOwner.remove(owner);
    if (blocks != null) {
      blocks.drop();
    }
  }
}
