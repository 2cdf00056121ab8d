package org.apache.spark;

/** Stands in for the Scala companion object that Spark's Java suites call. */
public final class TaskContext$ {
  public static final TaskContext$ MODULE$ = new TaskContext$();

  private TaskContext$() {}

  public TaskContextImpl empty() {
    return new TaskContextImpl();
  }
}
