package dev.chert.facade.serial;

import dev.chert.runtime.operator.RowSerializer;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Java serialization. */
public record JavaRowSerializer() implements RowSerializer {
  /** A stream remembers each object until it is reset, and repeats class descriptions after. */
  private static final int OBJECTS_PER_RESET = 100;

  @Override
  public Writer open(OutputStream out) throws IOException {
    ObjectOutputStream objects = new ObjectOutputStream(out);
    return new Writer() {
      private int written;

      @Override
      public void write(@Nullable Object value) throws IOException {
        objects.writeObject(value);
        if (++written == OBJECTS_PER_RESET) {
          objects.reset();
          written = 0;
        }
      }

      @Override
      public void close() throws IOException {
        objects.close();
      }
    };
  }

  @Override
  public Reader open(InputStream in) throws IOException {
    ObjectInputStream objects = new ProgramObjectInput(in);
    return new Reader() {
      @Override
      public @Nullable Object read() throws IOException {
        try {
          return objects.readObject();
        } catch (ClassNotFoundException e) {
          throw new IOException("A row's class is not on the class path: " + e.getMessage(), e);
        }
      }

      @Override
      public void close() throws IOException {
        objects.close();
      }
    };
  }
}
