/**
 * Executes bytecode on symbolic {@link dev.chert.lowering.symbolic.Value}s, and writes down what
 * remains to be done for each row as a row program.
 *
 * <p>Objects that a function makes exist only here, as their fields. Both sides of a branch are
 * followed and merged again. A path that throws, or does what has no place in a program, is {@link
 * dev.chert.lowering.symbolic.Abandon}ed: the rows that take it are replayed.
 */
@NullMarked
package dev.chert.lowering.symbolic;

import org.jspecify.annotations.NullMarked;
