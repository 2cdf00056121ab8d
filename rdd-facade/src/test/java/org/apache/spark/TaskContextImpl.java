package org.apache.spark;

/** Stands in for an internal class that Spark's Java suites call: the context of no task. */
public final class TaskContextImpl extends TaskContext {
  TaskContextImpl() {
    super(null);
  }
}
