/**
 * The kernels that row programs call. Each gives just what the JDK method of its name gives, or
 * throws. A text is two arguments, its address and its length in bytes; a kernel returns one as its
 * address, with the length in {@link dev.chert.vector.program.Frame#length}.
 */
@NullMarked
package dev.chert.vector.function;

import org.jspecify.annotations.NullMarked;
