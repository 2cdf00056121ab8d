package dev.chert.memory;

import org.apache.arrow.memory.ArrowBuf;

/** Uninitialized memory that a {@link Region} owns, followed by {@link Budget#PADDING}. */
public final class Buffer {
  private final ArrowBuf memory;
  private final long address;

  Buffer(ArrowBuf memory) {
    this.memory = memory;
    this.address = memory.memoryAddress();
  }

  public long address() {
    return address;
  }

  /** At least what was asked for. */
  public long capacity() {
    return memory.capacity() - Budget.PADDING;
  }

  ArrowBuf memory() {
    return memory;
  }
}
