package org.apache.spark.serializer;

import org.apache.spark.SparkConf;

/** Java serialization, the default. */
public class JavaSerializer extends Serializer {
  public JavaSerializer() {}

  public JavaSerializer(SparkConf conf) {}
}
