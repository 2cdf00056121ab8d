/**
 * What one task does with its rows. {@link dev.chert.runtime.operator.Operators} is the way in.
 * Rows travel as columns or as objects, and every operator takes both, so whether a function was
 * lowered changes speed and nothing else.
 */
@NullMarked
package dev.chert.runtime.operator;

import org.jspecify.annotations.NullMarked;
