/** SparkSession as a way in to the RDD API. There is no SQL. */
@NullMarked
package org.apache.spark.sql;

import org.jspecify.annotations.NullMarked;
