package dev.chert.runtime.operator;

import java.io.IOException;

/**
 * Stored rows cannot be read back. What held them says that it is lost, and can be computed again.
 */
public final class LostRowsException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  LostRowsException(IOException cause) {
    super("Spilled rows are lost: " + cause, cause);
  }
}
