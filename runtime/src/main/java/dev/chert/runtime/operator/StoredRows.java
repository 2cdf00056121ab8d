package dev.chert.runtime.operator;

/** A cached partition. It may be closed while tasks still read it. */
public final class StoredRows implements AutoCloseable {
  private final Segments segments;

  StoredRows(Segments segments) {
    this.segments = segments;
  }

  public long rows() {
    return segments.rows();
  }

  /** Off the heap. */
  public long bytes() {
    return segments.bytes();
  }

  Operator read(TaskScope scope) {
    return segments.read(scope, 0);
  }

  @Override
  public void close() {
    segments.close();
  }
}
