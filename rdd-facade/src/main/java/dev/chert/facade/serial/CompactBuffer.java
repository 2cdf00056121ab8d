package dev.chert.facade.serial;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the serialized form of a group of Spark's: two values, an array for more, and how many are
 * in use. Serialization insists on Spark's simple name and number.
 */
final class CompactBuffer implements Serializable {
  private static final long serialVersionUID = -6117133352583817279L;
  private static final String SIZE = "org$apache$spark$util$collection$CompactBuffer$$curSize";

  private transient List<@Nullable Object> values = List.of();

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    ObjectInputStream.GetField fields = in.readFields();
    List<@Nullable Object> slots = new ArrayList<>();
    slots.add(fields.get("element0", null));
    slots.add(fields.get("element1", null));
    slots.addAll(
        ObjectFileRecord.elements(
            Objects.requireNonNullElse(fields.get("otherElements", null), new Object[0])));
    values = slots.subList(0, fields.get(SIZE, 0));
  }

  private Object readResolve() {
    return ObjectFileRecord.sequence(values.toArray());
  }
}
