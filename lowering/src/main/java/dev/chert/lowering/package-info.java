/**
 * Turns JVM functions into row programs, or says why it cannot. {@link dev.chert.lowering.Lowerer}
 * is the way in; {@link dev.chert.lowering.Step}, {@link dev.chert.lowering.Fold} and {@link
 * dev.chert.lowering.Order} say how a function is used.
 */
@NullMarked
package dev.chert.lowering;

import org.jspecify.annotations.NullMarked;
