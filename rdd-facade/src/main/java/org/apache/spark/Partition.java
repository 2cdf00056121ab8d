package org.apache.spark;

import java.io.Serializable;

/** One partition of an RDD. */
public interface Partition extends Serializable {
  int index();
}
