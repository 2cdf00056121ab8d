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

  /** Collections that nothing forces take at most one part in this many of the elapsed time. */
  private static final int COLLECTION_TIME_SHARE = 20;

  private final Map<Reference<?>, Blocks<?>> byOwner = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> unreachable = new ReferenceQueue<>();
  private final AtomicLong retainedBytes = new AtomicLong();
  private final AtomicLong clock = new AtomicLong();
  private final AtomicLong epoch = new AtomicLong();
  private final long minGrowthBytes;
  private final long cacheLimitBytes;
  private long liveBytes;
  private long nextCollectionNanos = System.nanoTime();
  private volatile boolean closed;

  public BlockStore(long budgetBytes) {
    this.minGrowthBytes = Math.min(MIN_GROWTH_BYTES, budgetBytes / 8);
    // The rest is left for the operators of running tasks.
    this.cacheLimitBytes = budgetBytes / 3 * 2;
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
    if (retained - liveBytes > Math.max(minGrowthBytes, liveBytes / 2)
        && System.nanoTime() - nextCollectionNanos >= 0) {
      collectGarbage();
    }
  }

  /**
   * Frees memory for an allocation that was refused: garbage if there is any, or else the blocks
   * that were used longest ago. False if nothing more can go.
   */
  public boolean reclaim() {
    long before = retainedBytes.get();
    return before > 0 && reclaimBelow(before);
  }

  private synchronized boolean reclaimBelow(long before) {
    // Another task that ran short may have been first.
    if (retainedBytes.get() < before) {
      return true;
    }
    // When the last look was recent, evicting is cheaper, and garbage is among the oldest anyway.
    if (System.nanoTime() - nextCollectionNanos < 0 && evictOldest()) {
      return true;
    }
    collectGarbage();
    return retainedBytes.get() < before || evictOldest();
  }

  /** Marks the start of a job, or the end of a map stage. */
  public void nextEpoch() {
    epoch.incrementAndGet();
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

  /** Whether a cache may grow by this much. Blocks that can be evicted are not in its way. */
  boolean hasRoomFor(long bytes) {
    long room = cacheLimitBytes - bytes;
    return retainedBytes.get() <= room
        || byOwner.values().stream().mapToLong(Blocks::unevictableBytes).sum() <= room;
  }

  long epoch() {
    return epoch.get();
  }

  long tick() {
    return clock.incrementAndGet();
  }

  void retain(long bytes) {
    retainedBytes.addAndGet(bytes);
  }

  private boolean evictOldest() {
    return byOwner.values().stream()
        .map(blocks -> Map.entry(blocks.lastUse(), blocks))
        .sorted(Map.Entry.comparingByKey())
        .anyMatch(aged -> aged.getValue().evict());
  }

  private void collectGarbage() {
    long start = System.nanoTime();
    System.gc();
    // References are cleared by now, but reach the queue later.
    for (Reference<?> owner : byOwner.keySet()) {
      if (owner.get() == null) {
        forget(owner);
      }
    }
    long end = System.nanoTime();
    nextCollectionNanos = end + (end - start) * COLLECTION_TIME_SHARE;
    liveBytes = retainedBytes.get();
  }

  private void forget(Reference<?> owner) {
    Blocks<?> blocks = byOwner.remove(owner);
    if (blocks != null) {
      blocks.drop();
    }
  }
}
