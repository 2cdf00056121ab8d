/** Short programs in plain Spark API. Each runs with {@code ./chert example NAME}, and on Spark. */
@NullMarked
package dev.chert.examples;

import org.jspecify.annotations.NullMarked;
