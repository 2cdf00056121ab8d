/** Scala's RDD, as far as Java programs meet it. */
@NullMarked
package org.apache.spark.rdd;

import org.jspecify.annotations.NullMarked;
