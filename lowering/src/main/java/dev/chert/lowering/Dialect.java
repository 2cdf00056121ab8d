package dev.chert.lowering;

import dev.chert.lowering.shape.Shapes;
import dev.chert.lowering.symbolic.Intrinsics;

/** What an API in front of the engine teaches it about that API's own classes. */
public interface Dialect {
  void teach(Shapes shapes);

  /** Called when the first function is lowered, which a small job may never do. */
  void teach(Intrinsics table);
}
