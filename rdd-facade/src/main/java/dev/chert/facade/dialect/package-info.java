/**
 * Teaches the layers below, which know neither Spark nor Scala, what their tuples, groups and
 * Optionals are, and what their library calls lower to.
 */
@NullMarked
package dev.chert.facade.dialect;

import org.jspecify.annotations.NullMarked;
