package dev.chert.runtime.operator;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Writes and reads the rows that have no column form. */
public interface RowSerializer extends Serializable {
  Writer open(OutputStream out) throws IOException;

  Reader open(InputStream in) throws IOException;

  /** Gets a pair's key and value one by one. */
  interface Writer extends Closeable {
    void write(@Nullable Object value) throws IOException;
  }

  /** Reads what a {@link Writer} wrote, and is never asked for more. */
  interface Reader extends Closeable {
    @Nullable Object read() throws IOException;
  }
}
