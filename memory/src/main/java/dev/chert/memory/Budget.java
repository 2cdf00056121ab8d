package dev.chert.memory;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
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

  private final long limit;
  private final Map<Long, ArrayDeque<ArrowBuf>> idle = new HashMap<>();
  private @Nullable BufferAllocator allocator;
  private volatile BooleanSupplier reclaim = () -> false;
  private long usedBytes;
  private long idleBytes;
  private long peakBytes;
  private boolean closed;

  public Budget(long limit) {
    this.limit = limit;
  }

  public long limit() {
    return limit;
  }

  /** Bytes that regions hold. Zero once every region is closed. */
  public synchronized long used() {
    return usedBytes;
  }

  /** Before a refusal, {@code reclaim} is asked to free memory, for as long as it says it did. */
  public void onShortage(BooleanSupplier reclaim) {
    this.reclaim = reclaim;
  }

  Buffer take(long bytes) {
    long size = sizeClass(bytes) + PADDING;
    while (true) {
      Buffer buffer = tryTake(size);
      if (buffer != null) {
        return buffer;
      }
      if (!reclaim.getAsBoolean()) {
        throw new BudgetExceededException(size, used(), limit);
      }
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
      // The pool may not hold the process far above what the work itself ever needed.
      if (usedBytes + idleBytes + size > Math.min(limit, peakBytes + peakBytes / 2)) {
        freeIdle();
      }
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
    freeIdle();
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

  private void freeIdle() {
    idle.values().forEach(buffers -> buffers.forEach(ArrowBuf::close));
    idle.clear();
    idleBytes = 0;
  }

  private BufferAllocator allocator() {
    if (allocator == null) {
      allocator = new RootAllocator(AllocationListener.NOOP, limit, size -> size);
    }
    return allocator;
  }
}
