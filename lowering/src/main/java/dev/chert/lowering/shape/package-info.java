/**
 * How objects lie in columns. A {@link dev.chert.lowering.shape.Shape} is found from an object by
 * {@link dev.chert.lowering.shape.Shapes}, and a {@link dev.chert.lowering.shape.Codec} moves
 * objects of that shape in and out.
 */
@NullMarked
package dev.chert.lowering.shape;

import org.jspecify.annotations.NullMarked;
