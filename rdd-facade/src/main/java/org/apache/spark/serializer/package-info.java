/** The names by which a program chooses and configures the serializer for its rows. */
@NullMarked
package org.apache.spark.serializer;

import org.jspecify.annotations.NullMarked;
