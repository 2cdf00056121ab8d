package org.apache.spark.util;

import java.util.EventListener;
import org.apache.spark.TaskContext;

/** Runs when a task ends, however it ends. */
public interface TaskCompletionListener extends EventListener {
  void onTaskCompletion(TaskContext context);
}
