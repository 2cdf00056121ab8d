package dev.chert.vector.text;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;

/**
 * The Vector API, reached through constant method handles so that one build serves JDK 17 too. The
 * compiler inlines them, and emits what it would for direct calls.
 */
final class SimdMatcher implements ByteMatcher {
  /** Both are {@code (long address, byte operand) long}, over 16 bytes. */
  private static final MethodHandle EQUAL;

  private static final MethodHandle LESS;

  static {
    try {
      EQUAL = comparison("eq");
      LESS = comparison("lt");
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JDK's Vector API is not one that Chert knows", e);
    }
  }

  @Override
  public int equalTo(long address, byte value) {
    try {
      return (int) (long) EQUAL.invokeExact(address, value)
          | (int) (long) EQUAL.invokeExact(address + 16, value) << 16;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public int below(long address, byte limit) {
    try {
      return (int) (long) LESS.invokeExact(address, limit)
          | (int) (long) LESS.invokeExact(address + 16, limit) << 16;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static MethodHandle comparison(String name) throws ReflectiveOperationException {
    Class<?> segment = Class.forName("java.lang.foreign.MemorySegment");
    Class<?> vector = Class.forName("jdk.incubator.vector.ByteVector");
    Class<?> species = Class.forName("jdk.incubator.vector.VectorSpecies");
    Class<?> mask = Class.forName("jdk.incubator.vector.VectorMask");
    Object allMemory =
        segment
            .getMethod("reinterpret", long.class)
            .invoke(segment.getField("NULL").get(null), Long.MAX_VALUE);
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodHandle load =
        lookup.unreflect(
            vector.getMethod("fromMemorySegment", species, segment, long.class, ByteOrder.class));
    load = MethodHandles.insertArguments(load, 3, ByteOrder.LITTLE_ENDIAN);
    load =
        MethodHandles.insertArguments(load, 0, vector.getField("SPECIES_128").get(null), allMemory);
    MethodHandle compare = lookup.unreflect(vector.getMethod(name, byte.class));
    return MethodHandles.filterReturnValue(
        MethodHandles.filterArguments(compare, 0, load),
        lookup.unreflect(mask.getMethod("toLong")));
  }
}
