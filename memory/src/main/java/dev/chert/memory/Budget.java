package dev.chert.memory;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/**
 * All off-heap memory of one context, under one limit. Freed buffers are pooled by size, because
 * touching fresh pages costs several times what filling them does. Thread-safe.
 */
public final class Budget implements AutoCloseable {
  /** Readable and writable bytes past every buffer's end, so that word accesses may overshoot. */
  public static final int PADDING = 64;

  private static final int SMALLEST_BUFFER = 256;

  /** The pool may hold this much, or half of the most that was ever in use. */
  private static final long SMALL_POOL = 128 << 20;

  /** Whoever can make room when the budget is short. Called without a lock. */
  public interface Keeper {
    default void beforeAllocation() {}

    /** Frees some memory, or throws. */
    void makeRoom(long wanted, long used, long limit);
  }

  private final long limit;
  private final Keeper keeper;

  /** By size, and those sizes first that were wanted longest ago. */
  private final Map<Long, ArrayDeque<ArrowBuf>> idle = new LinkedHashMap<>(64, 0.75f, true);

  private @Nullable BufferAllocator allocator;
  private long usedBytes;
  private long idleBytes;
  private long peakBytes;
  private boolean closed;

  public Budget(long limit) {
    this(
        limit,
        (wanted, used, most) -> {
          throw new BudgetExceededException(wanted, used, most, "Nothing can be spilled.");
        });
  }

  public Budget(long limit, Keeper keeper) {
    this.limit = limit;
    this.keeper = keeper;
  }

  public long limit() {
    return limit;
  }

  /** Bytes that regions hold. Zero once every region is closed. */
  public synchronized long used() {
    return usedBytes;
  }

  Buffer take(long bytes) {
    keeper.beforeAllocation();
    long size = sizeClass(bytes) + PADDING;
    while (true) {
      Buffer buffer = tryTake(size);
      if (buffer != null) {
        return buffer;
      }
      keeper.makeRoom(size, used(), limit);
    }
  }

  private synchronized @Nullable Buffer tryTake(long size) {
    if (closed) {
      throw new IllegalStateException("The memory budget is closed");
    }
    if (size > limit - usedBytes) {
      return null;
    }
    ArrayDeque<ArrowBuf> pooled = idle.get(size);
    ArrowBuf memory = pooled == null ? null : pooled.pollLast();
    peakBytes = Math.max(peakBytes, usedBytes + size);
    if (memory != null) {
      idleBytes -= size;
    } else {
      long mostHeld = Math.min(limit, peakBytes + Math.max(SMALL_POOL, peakBytes / 2));
      trimIdleTo(mostHeld - usedBytes - size);
      memory = allocator().buffer(size);
    }
    usedBytes += size;
    return new Buffer(memory);
  }

  synchronized void giveBack(Buffer buffer) {
    ArrowBuf memory = buffer.memory();
    usedBytes -= memory.capacity();
    idleBytes += memory.capacity();
    idle.computeIfAbsent(memory.capacity(), size -> new ArrayDeque<>()).addLast(memory);
    if (closed) {
      close();
    }
  }

  /** Frees the pool. Memory that a running task still holds is freed when its region closes. */
  @Override
  public synchronized void close() {
    closed = true;
    trimIdleTo(0);
    if (usedBytes == 0 && allocator != null) {
      allocator.close();
      allocator = null;
    }
  }

  /** Rounds up to one of four sizes per doubling: few enough to reuse, at most a fifth wasted. */
  private static long sizeClass(long bytes) {
    long step = Math.max(SMALLEST_BUFFER, Long.highestOneBit(bytes) / 4);
    return Math.max(step, (bytes + step - 1) / step * step);
  }

  private void trimIdleTo(long bytes) {
    for (Iterator<ArrayDeque<ArrowBuf>> sizes = idle.values().iterator(); idleBytes > bytes; ) {
      for (ArrayDeque<ArrowBuf> buffers = sizes.next(); idleBytes > bytes && !buffers.isEmpty(); ) {
        ArrowBuf oldest = buffers.removeFirst();
        idleBytes -= oldest.capacity();
        oldest.close();
      }
    }
  }

  private BufferAllocator allocator() {
    if (allocator == null) {
      allocator = new RootAllocator(AllocationListener.NOOP, limit, size -> size);
    }
    return allocator;
  }
}
