package dev.chert.runtime.storage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of one shuffle or cache, at most one per partition. While it is pinned, blocks are
 * only added. Thread-safe.
 */
public final class Blocks<T> {
  private final BlockStore store;
  private final ToLongFunction<T> bytesOf;
  private final Consumer<T> free;
  private final Map<Integer, T> blocks = new HashMap<>();
  private final Set<Integer> computing = new HashSet<>();
  private final Map<Integer, Long> epochs = new HashMap<>();
  private CompletableFuture<?> writer = CompletableFuture.completedFuture(null);
  private long bytes;
  private int pins;
  private long lastUse;
  private volatile boolean irreplaceable;
  private boolean dropped;

  Blocks(BlockStore store, ToLongFunction<T> bytesOf, Consumer<T> free) {
    this.store = store;
    this.bytesOf = bytesOf;
    this.free = free;
    this.lastUse = store.tick();
  }

  public synchronized void pin() {
    pins++;
  }

  public synchronized void unpin() {
    pins--;
    lastUse = store.tick();
    freeIfUnwanted();
  }

  /** Frees the blocks as soon as nothing has them pinned. */
  public synchronized void drop() {
    dropped = true;
    freeIfUnwanted();
  }

  /** Exempts the blocks from eviction, because their lineage is gone. */
  public void markIrreplaceable() {
    irreplaceable = true;
  }

  public synchronized int size() {
    return blocks.size();
  }

  public synchronized boolean has(int partition) {
    return blocks.containsKey(partition);
  }

  public synchronized boolean hasFromEarlierEpoch(int partition) {
    return has(partition) && epochs.getOrDefault(partition, 0L) < store.epoch();
  }

  public synchronized boolean anyMatch(Predicate<T> test) {
    return blocks.values().stream().anyMatch(test);
  }

  /** Takes ownership of {@code block}. The partition has none yet. */
  public synchronized void put(int partition, T block) {
    blocks.put(partition, block);
    epochs.put(partition, store.epoch());
    retain(bytesOf.applyAsLong(block));
    freeIfUnwanted();
  }

  /** Gives up ownership of a block. */
  public synchronized @Nullable T take(int partition) {
    T block = blocks.remove(partition);
    if (block != null) {
      retain(-bytesOf.applyAsLong(block));
    }
    return block;
  }

  public synchronized T get(int partition) {
    T block = blocks.get(partition);
    if (block == null) {
      throw new IllegalStateException("The block of partition " + partition + " was freed");
    }
    return block;
  }

  public synchronized List<T> all(int partitions) {
    List<T> all = new ArrayList<>(partitions);
    for (int partition = 0; partition < partitions; partition++) {
      all.add(get(partition));
    }
    return all;
  }

  /**
   * Computes outside the lock, while others that want the same partition wait. A block for which
   * there is no room is not kept, and goes to {@code ownerIfNotKept}.
   */
  public T computeIfAbsent(int partition, Supplier<T> compute, Consumer<T> ownerIfNotKept)
      throws InterruptedException {
    synchronized (this) {
      while (computing.contains(partition)) {
        wait();
      }
      if (has(partition)) {
        return get(partition);
      }
      computing.add(partition);
    }
    try {
      T block = compute.get();
      if (irreplaceable || store.hasRoomFor(bytesOf.applyAsLong(block))) {
        put(partition, block);
      } else {
        ownerIfNotKept.accept(block);
      }
      return block;
    } finally {
      synchronized (this) {
        computing.remove(partition);
        notifyAll();
      }
    }
  }

  /**
   * Makes the caller the only writer until it completes {@code done}, and returns null; or returns
   * what the present writer will complete.
   */
  public synchronized @Nullable CompletableFuture<?> claim(CompletableFuture<?> done) {
    if (!writer.isDone()) {
      return writer;
    }
    writer = done;
    return null;
  }

  synchronized long unevictableBytes() {
    return pins > 0 || irreplaceable ? bytes : 0;
  }

  synchronized long lastUse() {
    return lastUse;
  }

  /** Frees blocks that no job is using and lineage can replace. True if there were any. */
  synchronized boolean evict() {
    if (pins > 0 || irreplaceable || blocks.isEmpty()) {
      return false;
    }
    freeAll();
    return true;
  }

  synchronized void freeIfUnwanted() {
    if ((dropped && pins == 0) || store.isClosed()) {
      freeAll();
    }
  }

  private void retain(long change) {
    bytes += change;
    store.retain(change);
  }

  private void freeAll() {
    for (T block : blocks.values()) {
      retain(-bytesOf.applyAsLong(block));
      free.accept(block);
    }
    blocks.clear();
  }
}
