package dev.chert.vector.text;

import dev.chert.memory.Raw;
import dev.chert.vector.column.Bytes;

/** Eight bytes at a time, in a long. */
final class SwarMatcher implements ByteMatcher {
  @Override
  public int equalTo(long address, byte value) {
    long pattern = (value & 0xFF) * Bytes.ONES;
    return bits(Bytes.zeroBytes(Raw.getLong(address) ^ pattern))
        | bits(Bytes.zeroBytes(Raw.getLong(address + 8) ^ pattern)) << 8
        | bits(Bytes.zeroBytes(Raw.getLong(address + 16) ^ pattern)) << 16
        | bits(Bytes.zeroBytes(Raw.getLong(address + 24) ^ pattern)) << 24;
  }

  @Override
  public int below(long address, byte limit) {
    long pattern = limit * Bytes.ONES;
    return bits(less(Raw.getLong(address), pattern))
        | bits(less(Raw.getLong(address + 8), pattern)) << 8
        | bits(less(Raw.getLong(address + 16), pattern)) << 16
        | bits(less(Raw.getLong(address + 24), pattern)) << 24;
  }

  /** The high bits stop a borrow from reaching the next byte. */
  private static long less(long word, long limits) {
    return (~((word | Bytes.HIGH_BITS) - limits) | word) & Bytes.HIGH_BITS;
  }

  /** Gathers the high bits of eight bytes into one byte. */
  private static int bits(long highBits) {
    return (int) (highBits * 0x0002040810204081L >>> 56);
  }
}
