/** Files as rows. */
@NullMarked
package org.apache.spark.input;

import org.jspecify.annotations.NullMarked;
