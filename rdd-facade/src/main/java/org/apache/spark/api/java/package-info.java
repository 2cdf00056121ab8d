/** Spark's Java API. These classes only translate to {@link dev.chert.facade.operation}. */
@NullMarked
package org.apache.spark.api.java;

import org.jspecify.annotations.NullMarked;
