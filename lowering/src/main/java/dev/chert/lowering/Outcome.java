package dev.chert.lowering;

/** A lowered function, or the reason why it has to be called. */
public sealed interface Outcome<T> {
  record Lowered<T>(T code) implements Outcome<T> {}

  record Refused<T>(String reason) implements Outcome<T> {}
}
