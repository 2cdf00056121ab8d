/**
 * Whole-job benchmarks. {@link dev.chert.benchmarks.Timer} is a Spark program that times jobs on
 * whichever engine runs it; {@link dev.chert.benchmarks.Compare} runs it on both.
 */
@NullMarked
package dev.chert.benchmarks;

import org.jspecify.annotations.NullMarked;
