package dev.chert.lowering.bytecode;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks into objects that are closed to reflection, by starting to serialize them. */
public final class ClosedObjects {
  private ClosedObjects() {}

  /** The method behind a lambda. Only a serializable one tells, as all of Spark's are. */
  public static @Nullable SerializedLambda lambda(Object object) {
    boolean mayTell = object.getClass().isHidden() && object instanceof Serializable;
    return mayTell && written(object, 0) instanceof SerializedLambda form ? form : null;
  }

  /** The collection behind one of the JDK's unmodifiable views; any other object as it is. */
  public static Object unwrap(Object object) {
    boolean isView = object.getClass().getName().startsWith("java.util.Collections$Unmodifiable");
    Object inner = isView && object instanceof Serializable ? written(object, 1) : null;
    return inner == null ? object : unwrap(inner);
  }

  /** The object that a stream meets after {@code skipped} others. It goes no deeper. */
  private static @Nullable Object written(Object root, int skipped) {
    List<Object> met = new ArrayList<>();
    try (ObjectOutputStream stream =
        new ObjectOutputStream(OutputStream.nullOutputStream()) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected @Nullable Object replaceObject(Object object) {
            met.add(object);
            return met.size() <= skipped ? object : null;
          }
        }) {
      stream.writeObject(root);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return met.size() > skipped ? met.get(skipped) : null;
  }
}
