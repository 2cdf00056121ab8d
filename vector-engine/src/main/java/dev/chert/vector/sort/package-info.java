/**
 * Ordering rows by normalized keys: a stable radix sort, range partitioning and the filter of a
 * top-k. All of it follows Java's order: {@code Double.compare} for floating point, UTF-16 for
 * text.
 */
@NullMarked
package dev.chert.vector.sort;

import org.jspecify.annotations.NullMarked;
