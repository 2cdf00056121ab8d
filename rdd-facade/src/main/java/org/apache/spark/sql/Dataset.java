package org.apache.spark.sql;

import dev.chert.facade.operation.Inputs;
import dev.chert.runtime.plan.Node;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;

/** Lines on their way to becoming an RDD. */
public class Dataset<T> {
  private final SparkContext context;
  private final Node lines;
  private @Nullable RDD<T> rdd;

  Dataset(SparkContext context, Node lines) {
    this.context = context;
    this.lines = lines;
  }

  public synchronized RDD<T> rdd() {
    if (rdd == null) {
      RDD<?> scanned = Inputs.source(context, "FileScanRDD", lines).alias().alias();
      rdd = scanned.derive("SQLExecutionRDD", lines).<T>alias().tagged(String.class);
    }
    return rdd;
  }

  public JavaRDD<T> javaRDD() {
    return rdd().toJavaRDD();
  }

  public JavaRDD<T> toJavaRDD() {
    return javaRDD();
  }
}
