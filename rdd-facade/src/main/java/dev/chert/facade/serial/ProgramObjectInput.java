package dev.chert.facade.serial;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;

/** Reads objects of the program's classes. */
class ProgramObjectInput extends ObjectInputStream {
  ProgramObjectInput(InputStream in) throws IOException {
    super(in);
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass type)
      throws IOException, ClassNotFoundException {
    try {
      return Serializers.load(type.getName());
    } catch (ClassNotFoundException e) {
      return super.resolveClass(type); // Primitive types have no loader.
    }
  }
}
