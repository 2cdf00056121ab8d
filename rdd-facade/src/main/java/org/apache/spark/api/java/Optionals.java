package org.apache.spark.api.java;

import scala.Option;

/** Scala's Option as the Java API's Optional. */
final class Optionals {
  private Optionals() {}

  static <T> Optional<T> of(Option<T> option) {
    return option.isEmpty() ? Optional.empty() : Optional.of(option.get());
  }
}
