/**
 * Every transformation and action, once, over untyped rows: the Java classes, and any other skin,
 * only translate to these. Each takes as many RDD ids as it does on Spark, because ids seed the
 * sampling of a sort.
 */
@NullMarked
package dev.chert.facade.operation;

import org.jspecify.annotations.NullMarked;
