package dev.chert.facade.hadoop;

import dev.chert.facade.Failures;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The pairs of a record reader. It reads only when asked, since readers reuse their objects. */
final class Records implements Iterator<Object> {
  private final Callable<@Nullable Object> reader;
  private @Nullable Object pending;
  private boolean finished;

  /** {@code reader} returns null at the end. */
  Records(Callable<@Nullable Object> reader) {
    this.reader = reader;
  }

  @Override
  public boolean hasNext() {
    if (pending == null && !finished) {
      pending = Failures.call(reader);
      finished = pending == null;
    }
    return !finished;
  }

  @Override
  public Object next() {
    Object row = hasNext() ? pending : null;
    if (row == null) {
      throw new NoSuchElementException();
    }
    pending = null;
    return row;
  }
}
