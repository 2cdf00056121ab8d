package dev.chert.facade.dialect;

import scala.runtime.Statics;

/** A tuple's hash code, from the {@code ##} of its fields. */
final class TupleHash {
  private static final int PRODUCT_SEED = 0xCAFEBABE;

  private TupleHash() {}

  static int start(int size) {
    return Statics.mix(
        PRODUCT_SEED, (size == 2 ? "Tuple2" : size == 3 ? "Tuple3" : "Tuple4").hashCode());
  }

  static int add(int hash, int field) {
    return Statics.mix(hash, field);
  }

  static int finish(int hash, int size) {
    return Statics.finalizeHash(hash, size);
  }
}
