package dev.chert.vector.program;

import dev.chert.memory.Buffer;
import dev.chert.memory.Region;
import org.jspecify.annotations.Nullable;

/** Memory that kernels take piece by piece while a program runs. */
public final class Scratch {
  private static final int FIRST_SIZE = 256 << 10;

  /** A row that needs more than this is left to the caller. */
  private static final int LARGEST_SIZE = 256 << 20;

  private final Region region;
  private @Nullable Buffer buffer;
  private long start;
  private long next;
  private long end;
  private boolean ranOut;

  Scratch(Region region) {
    this.region = region;
  }

  /** Gives up the row if there is no room. Writes may overshoot a piece by 16 bytes. */
  public long take(long bytes) {
    long address = room(bytes);
    next = address + bytes;
    return address;
  }

  /** Where the next piece will begin, with room for at least {@code bytes}. */
  public long room(long bytes) {
    if (bytes >= end - next) {
      ranOut = true;
      throw Unusual.row();
    }
    return next;
  }

  /** Takes the {@link #room} up to {@code address}. */
  public void takeUpTo(long address) {
    next = address;
  }

  public boolean endsAt(long address) {
    return address == next;
  }

  void rewind() {
    next = start;
  }

  /** Whether the last row was given up for want of room here. Asking forgets it. */
  boolean ranOut() {
    boolean answer = ranOut;
    ranOut = false;
    return answer;
  }

  /** Loses the contents. Returns false at the limit. */
  boolean grow() {
    if (end - start == LARGEST_SIZE) {
      return false;
    }
    reserve(4 * (end - start));
    return true;
  }

  /** Loses the contents. */
  void reserve(long bytes) {
    long size = Math.max(FIRST_SIZE, Math.min(bytes, LARGEST_SIZE));
    buffer = buffer == null ? region.allocate(size) : region.resize(buffer, 0, size);
    start = next = buffer.address();
    end = start + size;
  }
}
