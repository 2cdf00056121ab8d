package dev.chert.lowering.shape;

import dev.chert.memory.Raw;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The short strings that a column has held lately, by their views. Names and codes repeat, and to
 * find one costs less than to make it again.
 */
final class RecentStrings {
  private static final int SLOT_BITS = 13;
  private static final int SLOTS = 1 << SLOT_BITS;

  private final long[] views = new long[2 * SLOTS];
  private final @Nullable String[] strings = new String[SLOTS];

  /** Hits count for it and misses against. */
  private long credit = 2L * SLOTS;

  boolean pays() {
    return credit > 0;
  }

  /** The view holds its bytes itself. */
  String get(long view, LongFunction<String> decode) {
    long head = Raw.getLong(view);
    long tail = Raw.getLong(view + 8);
    long mixed = (head ^ head >>> 32 ^ tail * 0xC2B2AE3D27D4EB4FL) * 0x9E3779B97F4A7C15L;
    int slot = (int) (mixed >>> -SLOT_BITS);
    String known = strings[slot];
    if (known != null && views[2 * slot] == head && views[2 * slot + 1] == tail) {
      credit++;
      return known;
    }
    credit--;
    String made = decode.apply(view);
    views[2 * slot] = head;
    views[2 * slot + 1] = tail;
    strings[slot] = made;
    return made;
  }
}
