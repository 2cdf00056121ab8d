/** The serializable functions that programs pass to an RDD. */
@NullMarked
package org.apache.spark.api.java.function;

import org.jspecify.annotations.NullMarked;
