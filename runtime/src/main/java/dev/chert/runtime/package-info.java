/**
 * The way in: an {@link dev.chert.runtime.Engine} runs actions on plan nodes. Nothing here or below
 * knows Spark's classes.
 */
@NullMarked
package dev.chert.runtime;

import org.jspecify.annotations.NullMarked;
