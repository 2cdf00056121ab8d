/**
 * Programs in the styles of tutorials and production code. They were written without regard to what
 * Chert lowers, and measure it only as long as nobody adapts them to it.
 */
@NullMarked
package dev.chert.benchmarks.field;

import org.jspecify.annotations.NullMarked;
