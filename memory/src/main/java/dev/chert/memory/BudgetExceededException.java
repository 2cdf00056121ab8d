package dev.chert.memory;

/** A refused allocation. Nothing changed, so the caller may free memory and try again. */
public final class BudgetExceededException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BudgetExceededException(long wanted, long used, long limit) {
    super(
        "Out of off-heap memory: %,d more bytes are needed, and %,d of %,d are in use"
            .formatted(wanted, used, limit));
  }
}
