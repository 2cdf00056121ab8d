/**
 * Whole-job benchmarks. {@link dev.chert.benchmarks.Timer} is a Spark program that times jobs on
 * whichever engine runs it; package {@code harness} runs it on each and compares.
 */
@NullMarked
package dev.chert.benchmarks;

import org.jspecify.annotations.NullMarked;
