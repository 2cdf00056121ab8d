/**
 * Row programs: {@link dev.chert.vector.program.Expr}essions and {@link
 * dev.chert.vector.program.Statement}s that say what to do with one row, compiled into one loop
 * over columns and run by a {@link dev.chert.vector.program.Runner}.
 */
@NullMarked
package dev.chert.vector.program;

import org.jspecify.annotations.NullMarked;
