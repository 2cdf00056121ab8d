/**
 * {@code chert bench}: runs each workload on each contender in a JVM of its own, checks that the
 * answers agree, and reports as a table, as JSON and as a chart.
 */
@NullMarked
package dev.chert.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
