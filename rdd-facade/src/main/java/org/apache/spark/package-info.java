/** Spark's context, settings, partitioners and exceptions, under Spark's names. */
@NullMarked
package org.apache.spark;

import org.jspecify.annotations.NullMarked;
