package dev.chert.memory;

import java.util.Locale;

/** A refused allocation. Nothing changed, so the caller may free memory and try again. */
public final class BudgetExceededException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The advice says what has to fit, and how to raise the limit. */
  public BudgetExceededException(long wanted, long used, long limit, String advice) {
    super(
        String.format(
            Locale.ROOT,
            "Out of off-heap memory: %,d more bytes are needed, and %,d of %,d are in use. %s",
            wanted,
            used,
            limit,
            advice));
  }
}
