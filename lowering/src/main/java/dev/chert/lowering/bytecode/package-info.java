/**
 * Reads class files: a method's instructions with its loops and live locals, which method a call
 * reaches, and what a lambda stands for.
 */
@NullMarked
package dev.chert.lowering.bytecode;

import org.jspecify.annotations.NullMarked;
