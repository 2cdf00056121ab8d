/** The levels at which an RDD can be cached. */
@NullMarked
package org.apache.spark.storage;

import org.jspecify.annotations.NullMarked;
