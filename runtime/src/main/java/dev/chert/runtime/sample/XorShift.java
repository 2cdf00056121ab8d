package dev.chert.runtime.sample;

import java.util.Random;

/** The generator behind Spark's seeded operations. Not thread-safe. */
public final class XorShift extends Random {
  private static final long serialVersionUID = 1L;
  private static final int FIRST_HASH_SEED = 0x3c074a61;

  private long state;

  public XorShift(long seed) {
    super(0);
    this.state = firstState(seed);
  }

  @Override
  protected int next(int bits) {
    state = advance(state);
    return (int) (state & ((1L << bits) - 1));
  }

  static long firstState(long seed) {
    int low = murmur3(seed, FIRST_HASH_SEED);
    return (long) murmur3(seed, low) << 32 | Integer.toUnsignedLong(low);
  }

  static long advance(long state) {
    state ^= state << 21;
    state ^= state >>> 35;
    return state ^ state << 4;
  }

  /** Murmur3-32 of the value's big-endian bytes. */
  private static int murmur3(long value, int hash) {
    for (int word : new int[] {(int) (value >>> 32), (int) value}) {
      hash ^= Integer.rotateLeft(Integer.reverseBytes(word) * 0xcc9e2d51, 15) * 0x1b873593;
      hash = Integer.rotateLeft(hash, 13) * 5 + 0xe6546b64;
    }
    hash ^= Long.BYTES;
    hash = (hash ^ hash >>> 16) * 0x85ebca6b;
    hash = (hash ^ hash >>> 13) * 0xc2b2ae35;
    return hash ^ hash >>> 16;
  }
}
