/** Seeded sampling that picks the rows Spark picks, range bounds included. */
@NullMarked
package dev.chert.runtime.sample;

import org.jspecify.annotations.NullMarked;
