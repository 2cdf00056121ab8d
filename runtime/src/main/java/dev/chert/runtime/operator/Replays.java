package dev.chert.runtime.operator;

/** When a lowered loop has stopped paying for itself. */
final class Replays {
  /** A replay costs about as much as calling the functions on this many rows. */
  private static final int ROWS_PER_REPLAY = 16;

  private static final int FREE_REPLAYS = 256;

  private Replays() {}

  static boolean areTooMany(long replays, long loweredRows) {
    return replays > FREE_REPLAYS + loweredRows / ROWS_PER_REPLAY;
  }
}
