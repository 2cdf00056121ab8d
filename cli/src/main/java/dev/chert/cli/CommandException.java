package dev.chert.cli;

/** Ends the command with a message for the user and one of spark-submit's exit codes. */
final class CommandException extends RuntimeException {
  static final int FAILED = 1;
  static final int CLASS_NOT_FOUND = 101;

  private static final long serialVersionUID = 1L;

  private final int exitCode;

  CommandException(String message) {
    this(FAILED, message);
  }

  CommandException(int exitCode, String message) {
    super(message);
    this.exitCode = exitCode;
  }

  int exitCode() {
    return exitCode;
  }
}
