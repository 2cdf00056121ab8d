package dev.chert.benchmarks.field;

import java.io.Serializable;
import java.util.Comparator;
import scala.Tuple2;

/** Orders counted names by count, and equal counts by name. */
class ByCount implements Comparator<Tuple2<String, Long>>, Serializable {
  @Override
  public int compare(Tuple2<String, Long> a, Tuple2<String, Long> b) {
    int byCount = a._2().compareTo(b._2());
    return byCount != 0 ? byCount : a._1().compareTo(b._1());
  }
}
