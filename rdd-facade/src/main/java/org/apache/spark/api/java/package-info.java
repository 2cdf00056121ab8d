/**
 * Spark's Java API. These classes only translate: each call becomes one call on a {@code
 * dev.chert.facade.Lineage}.
 */
@NullMarked
package org.apache.spark.api.java;

import org.jspecify.annotations.NullMarked;
