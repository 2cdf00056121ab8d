package dev.chert.facade.serial;

import dev.chert.facade.dialect.Group;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.ArraySeq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * One record of an object file: a Java-serialized array of rows. Each engine has a class of its own
 * for the values of a key, so groups are translated on the way in and out.
 */
public final class ObjectFileRecord {
  private ObjectFileRecord() {}

  public static byte[] write(List<?> rows) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object part) {
            return part instanceof Group group
                ? CollectionConverters.asJava(sequence(group.toArray()))
                : part;
          }
        }) {
      out.writeObject(rows.toArray());
    }
    return bytes.toByteArray();
  }

  public static List<?> read(byte[] record) throws IOException, ClassNotFoundException {
    try (ObjectInputStream in =
        new ProgramObjectInput(new ByteArrayInputStream(record)) {
          @Override
          protected Class<?> resolveClass(ObjectStreamClass type)
              throws IOException, ClassNotFoundException {
            return type.getName().equals("org.apache.spark.util.collection.CompactBuffer")
                ? CompactBuffer.class
                : super.resolveClass(type);
          }
        }) {
      return elements(in.readObject());
    }
  }

  /** A Scala program may have written an array of primitives. */
  static List<@Nullable Object> elements(Object array) {
    List<@Nullable Object> elements = new ArrayList<>();
    for (int i = 0; i < Array.getLength(array); i++) {
      elements.add(Array.get(array, i));
    }
    return elements;
  }

  static scala.collection.Iterable<Object> sequence(@Nullable Object[] values) {
    return ArraySeq.unsafeWrapArray(values);
  }
}
