package org.apache.spark.serializer;

/** One of the two ways to serialize rows. {@code spark.serializer} names the class. */
public abstract class Serializer {
  protected Serializer() {}
}
