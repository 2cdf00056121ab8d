package dev.chert.runtime.operator;

/** Learns, from task threads, what a run did. */
public interface Observer {
  Observer NONE =
      new Observer() {
        @Override
        public void function(String name, String source, String outcome) {}

        @Override
        public void operator(
            String name, long rows, long replayedRows, long nanos, long spilledBytes) {}
      };

  /**
   * The function that is passed as {@code name} and written at {@code source} was lowered or not.
   */
  void function(String name, String source, String outcome);

  /** One task's share of an operator: the rows that it put out, and the time in it alone. */
  void operator(String name, long rows, long replayedRows, long nanos, long spilledBytes);
}
