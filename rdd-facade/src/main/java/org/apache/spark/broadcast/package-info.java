/** Read-only values that all tasks share. */
@NullMarked
package org.apache.spark.broadcast;

import org.jspecify.annotations.NullMarked;
