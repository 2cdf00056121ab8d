package dev.chert.lowering.symbolic;

/** Ends the path that is being followed. The rows that take it will be replayed. */
public final class Abandon extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What the real code does on this path. */
  enum Cause {
    THROWS,
    /** Something that cannot be lowered, and may have any effect. */
    UNSUPPORTED,
    /** All the paths that branched off have been abandoned already. */
    EXHAUSTED
  }

  private final Cause why;

  private Abandon(Cause why, String reason) {
    super(reason, null, false, false);
    this.why = why;
  }

  /** The reason continues "the function ...", as in "calls java.util.Random.nextInt". */
  public static Abandon because(String reason) {
    return new Abandon(Cause.UNSUPPORTED, reason);
  }

  public static Abandon throwing() {
    return new Abandon(Cause.THROWS, "always throws");
  }

  static Abandon exhausted() {
    return new Abandon(Cause.EXHAUSTED, "");
  }

  Cause why() {
    return why;
  }
}
