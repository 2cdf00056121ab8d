package dev.chert.vector.text;

/** Looks at 32 bytes at once. Bit i of a result speaks of the byte at {@code address + i}. */
public interface ByteMatcher {
  int WIDTH = 32;

  /** The Vector API where it can load from an address, which is from JDK 22 on; otherwise SWAR. */
  ByteMatcher BEST =
      Runtime.version().feature() >= 22
              && ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()
          ? new SimdMatcher()
          : new SwarMatcher();

  int equalTo(long address, byte value);

  /** Bytes that, taken as signed, are less than {@code limit}: control characters and non-ASCII. */
  int below(long address, byte limit);
}
