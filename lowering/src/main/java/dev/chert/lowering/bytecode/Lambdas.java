package dev.chert.lowering.bytecode;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.SerializedLambda;
import org.jspecify.annotations.Nullable;

/** Finds the method behind a lambda. Only a serializable one tells, as all of Spark's are. */
public final class Lambdas {
  private Lambdas() {}

  public static @Nullable SerializedLambda describe(Object lambda) {
    if (!lambda.getClass().isHidden() || !(lambda instanceof Serializable)) {
      return null;
    }
    // Reflection may not call the JDK's own lambdas' writeReplace, but a stream may.
    SerializedLambda[] found = new SerializedLambda[1];
    try (ObjectOutputStream stream =
        new ObjectOutputStream(OutputStream.nullOutputStream()) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected @Nullable Object replaceObject(Object replacement) {
            found[0] = replacement instanceof SerializedLambda form ? form : null;
            return null;
          }
        }) {
      stream.writeObject(lambda);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return found[0];
  }
}
