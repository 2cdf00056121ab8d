package dev.chert.memory;

import java.util.ArrayList;
import java.util.List;

/** Hands out unaligned pieces of a region's memory. They never move, and are freed together. */
public final class Arena {
  private static final int FIRST_PAGE = 4 << 10;
  private static final int LARGEST_PAGE = 1 << 20;

  private final Region region;
  private final List<Buffer> pages = new ArrayList<>();
  private long next;
  private long end;
  private long capacity;

  public Arena(Region region) {
    this.region = region;
  }

  /**
   * Returns the address of {@code bytes} bytes. What follows them is unused until the next call.
   */
  public long allocate(long bytes) {
    if (bytes >= end - next) {
      addPage(bytes);
    }
    long address = next;
    next += bytes;
    return address;
  }

  /** Bytes handed out since the last {@link #clear}, with the ends of pages that were skipped. */
  public long used() {
    return capacity - (end - next);
  }

  /** Takes back every piece, and keeps the last page for reuse. */
  public void clear() {
    if (pages.isEmpty()) {
      return;
    }
    Buffer last = pages.remove(pages.size() - 1);
    pages.forEach(region::free);
    pages.clear();
    capacity = 0;
    use(last);
  }

  private void addPage(long bytes) {
    long usual = Math.min(LARGEST_PAGE, Math.max(FIRST_PAGE, 2 * Long.highestOneBit(capacity)));
    use(region.allocate(Math.max(usual, bytes)));
  }

  private void use(Buffer page) {
    pages.add(page);
    capacity += page.capacity();
    next = page.address();
    end = next + page.capacity();
  }
}
