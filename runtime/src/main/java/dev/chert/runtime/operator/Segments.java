package dev.chert.runtime.operator;

import dev.chert.memory.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a task wrote for later tasks to read, and the memory that it lies in. Thread-safe: a reader
 * keeps it alive until its own task ends.
 */
final class Segments {
  private final Region region;
  private final List<Segment> segments;
  private final long rows;
  private final long bytes;
  private int readers;
  private boolean closed;

  Segments(Region region, List<Segment> segments) {
    this.region = region;
    this.segments = List.copyOf(segments);
    this.rows = segments.stream().mapToLong(each -> each.starts[each.starts.length - 1]).sum();
    this.bytes = region.bytes();
    region.detach();
  }

  long rows() {
    return rows;
  }

  long rows(int partition) {
    long count = 0;
    for (Segment segment : segments) {
      count += segment.rows(partition);
    }
    return count;
  }

  long bytes() {
    return bytes;
  }

  Operator read(TaskScope scope, int partition) {
    pin(scope);
    scope.meet(rows(partition));
    List<Supplier<Operator>> parts = new ArrayList<>();
    for (Segment segment : segments) {
      if (segment.rows(partition) > 0) {
        parts.add(() -> segment.read(scope, partition));
      }
    }
    return Operators.concat(parts);
  }

  synchronized void close() {
    closed = true;
    if (readers == 0) {
      region.close();
    }
  }

  private synchronized void pin(TaskScope scope) {
    if (closed && readers == 0) {
      throw new IllegalStateException("These rows have been freed");
    }
    readers++;
    scope.closeWithTask(this::unpin);
  }

  private synchronized void unpin() {
    if (--readers == 0 && closed) {
      region.close();
    }
  }
}
