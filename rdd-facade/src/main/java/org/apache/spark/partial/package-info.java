/** Results of the actions that give an estimate when their time is up. */
@NullMarked
package org.apache.spark.partial;

import org.jspecify.annotations.NullMarked;
