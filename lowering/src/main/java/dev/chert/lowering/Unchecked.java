package dev.chert.lowering;

/** Lets a user's checked exception pass through the engine as it is. */
public final class Unchecked {
  private Unchecked() {}

  /** Never returns; the result is there to be written after {@code throw}. */
  @SuppressWarnings("unchecked") // The cast is erased, which is the point.
  public static <T extends Throwable> RuntimeException rethrow(Throwable failure) throws T {
    throw (T) failure;
  }
}
