package dev.chert.runtime.operator;

/**
 * How often a {@link SegmentWriter} has ended a segment early, for a row that did not fit it. If
 * that happens often, the rows cost less in one form that holds them all, be it objects.
 */
final class Cuts {
  /** The objects that these spare would take more time and heap than the segment. */
  static final int ROWS_PER_CUT_IF_KEPT = 256;

  /** Rows may outgrow any memory, and each segment keeps some heap and gets a file. */
  static final int ROWS_PER_CUT = 8192;

  private static final int FREE_CUTS = 32;
  private static final int ROWS_UNTIL_NEXT_TRY = FREE_CUTS * ROWS_PER_CUT;

  private long rows;
  private long cuts;
  private long nextTry;

  void countRows(int count) {
    rows += count;
  }

  void countCut(int rowsPerCut) {
    if (!areTooMany() && ++cuts > FREE_CUTS + (rows - nextTry) / rowsPerCut) {
      nextTry = rows + ROWS_UNTIL_NEXT_TRY;
      cuts = 0;
    }
  }

  boolean areTooMany() {
    return rows < nextTry;
  }
}
