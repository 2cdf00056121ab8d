package dev.chert.runtime.sample;

import java.util.stream.LongStream;

/** The rows that a sampler would pick, from their count alone. Rows are numbered from 0. */
public final class RowNumbers {
  /** A random double is 26 high bits from one state, and 27 low bits from the next. */
  private static final int HIGH_BITS = 26;

  private static final int LOW_BITS = 27;

  private RowNumbers() {}

  /** What each slot of a reservoir holds after all rows have passed. */
  public static long[] reservoir(long rows, int size, long seed) {
    long[] slots = LongStream.range(0, Math.min(rows, size)).toArray();
    long state = XorShift.firstState(seed);
    for (long row = size; row < rows; ) {
      // Almost every draw is ruled out by its high bits, against a limit that holds for all later
      // rows too. The limit is renewed as the count doubles.
      long highLimit = ((long) size << HIGH_BITS) / (row + 1) + 1;
      for (long end = Math.min(rows, 2 * row + 1); row < end; row++) {
        state = XorShift.advance(state);
        long high = state & ((1L << HIGH_BITS) - 1);
        state = XorShift.advance(state);
        if (high <= highLimit) {
          double uniform = (double) (high << LOW_BITS | (state & ((1L << LOW_BITS) - 1))) * 0x1p-53;
          long slot = (long) (uniform * (double) (row + 1));
          if (slot < size) {
            slots[(int) slot] = row;
          }
        }
      }
    }
    return slots;
  }

  /** The rows that {@code sample} without replacement keeps of one partition, ascending. */
  public static long[] bernoulli(long rows, double fraction, long seed) {
    Sampler sampler = Sampler.bernoulli(fraction, seed);
    LongStream.Builder kept = LongStream.builder();
    for (long row = 0; row < rows; row++) {
      if (sampler.copies(null) > 0) {
        kept.add(row);
      }
    }
    return kept.build().toArray();
  }
}
