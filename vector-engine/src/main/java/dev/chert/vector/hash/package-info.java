/**
 * The hash table that turns keys into dense group ids. Aggregation, grouping and joins know only
 * the ids.
 */
@NullMarked
package dev.chert.vector.hash;

import org.jspecify.annotations.NullMarked;
