/** Seeded input files for the benchmarks, at any scale. */
@NullMarked
package dev.chert.benchmarks.data;

import org.jspecify.annotations.NullMarked;
