/**
 * What a task runs: a stage as flat, serializable data, the task that interprets it, and the runner
 * that puts tasks on threads.
 */
@NullMarked
package dev.chert.runtime.stage;

import org.jspecify.annotations.NullMarked;
