package dev.chert.lowering.bytecode;

/**
 * Why a function cannot be lowered at all. It is an outcome and not a fault, so it has no trace.
 */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Refusal(String reason) {
    super(reason, null, false, false);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
