package dev.chert.lowering;

import dev.chert.lowering.shape.Shapes;

/** What an API in front of the engine teaches it about that API's own classes. */
public interface Dialect {
  void teach(Shapes shapes);
}
