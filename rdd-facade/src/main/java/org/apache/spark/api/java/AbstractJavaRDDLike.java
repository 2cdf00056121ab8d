package org.apache.spark.api.java;

/** The superclass of the three Java RDDs, which compiled programs name. */
public abstract class AbstractJavaRDDLike<T, This extends JavaRDDLike<T, This>>
    implements JavaRDDLike<T, This> {
  private static final long serialVersionUID = 1L;
}
