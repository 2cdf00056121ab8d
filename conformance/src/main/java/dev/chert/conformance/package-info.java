/**
 * Programs whose output must be the same bytes on Spark and on Chert. They hold no expected values:
 * Spark is the oracle. {@link dev.chert.conformance.Suite} runs them all in one JVM.
 */
@NullMarked
package dev.chert.conformance;

import org.jspecify.annotations.NullMarked;
