package dev.chert.vector.program;

/** Thrown by a kernel to give up the current row. It is control flow, so it has no stack trace. */
public final class Unusual extends RuntimeException {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("StaticAssignmentOfThrowable") // It has no state that sharing could spoil.
  private static final Unusual ROW = new Unusual();

  private Unusual() {
    super(null, null, false, false);
  }

  public static Unusual row() {
    return ROW;
  }
}
