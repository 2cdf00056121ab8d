package dev.chert.runtime.operator;

/**
 * How often a {@link SegmentWriter} has ended a segment early, for a row that did not fit it. If
 * that happens often, the rows cost less in one form that holds them all, be it objects.
 */
final class Cuts {
  /** A segment costs about as much to write and to read as this many objects. */
  private static final int ROWS_PER_CUT = 64;

  private static final int FREE_CUTS = 16;
  private static final int ROWS_UNTIL_NEXT_TRY = 1 << 16;

  private long rows;
  private long cuts;
  private long nextTry;

  void countRows(int count) {
    rows += count;
  }

  void countCut() {
    if (!areTooMany() && ++cuts > FREE_CUTS + (rows - nextTry) / ROWS_PER_CUT) {
      nextTry = rows + ROWS_UNTIL_NEXT_TRY;
      cuts = 0;
    }
  }

  boolean areTooMany() {
    return rows < nextTry;
  }

  /** Whether so many columns are worth a segment of their own. */
  boolean allowOneFor(int size) {
    return !areTooMany() || size >= 8 * ROWS_PER_CUT;
  }
}
