package org.apache.spark;

/** Ends a task whose job was cancelled. */
public class TaskKilledException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  public TaskKilledException() {
    this("unknown reason");
  }

  public TaskKilledException(String reason) {
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
