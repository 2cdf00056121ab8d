package dev.chert.vector.program;

import dev.chert.memory.Arena;
import dev.chert.memory.Raw;
import dev.chert.memory.Region;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Lane;
import dev.chert.vector.column.Table;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs one compiled program over batches, on one thread. */
public final class Runner {
  /** A row that emits more rows than this is left to the caller. */
  private static final int MOST_OUTPUT_ROWS = 1 << 21;

  private final RowLoop loop;
  private final Program program;
  private final Frame frame;
  private final Region region;
  private final int unusualEvery;
  private @Nullable Table output;
  private int rowsUntilUnusual;
  private boolean stoppedAtUnusualRow;

  /** Tests set {@code unusualEvery} to have every n-th row count as unusual; 0 means none. */
  public Runner(CompiledProgram compiled, Region region, int unusualEvery) {
    this.loop = compiled.loop();
    this.program = compiled.program();
    this.region = region;
    this.unusualEvery = unusualEvery;
    this.rowsUntilUnusual = unusualEvery - 1;
    frame = new Frame(region);
    frame.inputs = new long[program.inputs().size()];
    frame.outputs = new long[program.outputs().size()];
    List<Expr> parameters = compiled.parameters();
    frame.numbers = new long[parameters.size()];
    frame.objects = new Object[parameters.size()];
    Arena constants = new Arena(region);
    for (int i = 0; i < parameters.size(); i++) {
      Expr parameter = parameters.get(i);
      frame.objects[i] = parameter.bound();
      frame.numbers[i] = parameter.bits();
      if (parameter.type() == Lane.LONG && parameter.bound() instanceof byte[] bytes) {
        frame.numbers[i] = constants.allocate(bytes.length);
        Raw.copy(bytes, 0, frame.numbers[i], bytes.length);
      }
    }
  }

  /**
   * Runs the rows from {@code from} on, until the output is full or a row is unusual. Returns the
   * first row that was not done. It is past {@code from} unless {@link #stoppedAtUnusualRow}.
   */
  public int transform(Batch input, int from) {
    Table emitted = emptyOutput(input.size());
    while (true) {
      int next = run(input, from, emitted);
      emitted.setSize(frame.emitted);
      if (next == input.size() || !makeRoom(next == from, emitted) || next > from) {
        return next;
      }
    }
  }

  /**
   * Makes room ahead for one row of much work, which would start again each time that room ran out.
   * It takes about three times {@code bytes}, since the row may need none of it.
   */
  public void expect(int outputRows, long bytes) {
    int width = program.outputs().stream().mapToInt(Lane::width).sum();
    emptyOutput(
        (int) Math.min(Math.min(outputRows, MOST_OUTPUT_ROWS), 1 + bytes / Math.max(1, width)));
    frame.bytes.reserve(bytes);
    frame.elements.reserve(bytes);
  }

  private Table emptyOutput(int rows) {
    output = output != null ? output : new Table(region, program.outputs(), rows);
    output.clear();
    output.reserve(rows);
    return output;
  }

  /** What the last {@link #transform} emitted. It may point into that call's input. */
  public Batch output() {
    return Objects.requireNonNull(output).batch();
  }

  /**
   * Folds the rows from {@code from} on into the states of their groups, which have room for them.
   * The table's size says how many groups have begun. Returns the end, or an unusual row.
   */
  public int fold(Batch input, int from, Ints groupIds, Table states) {
    frame.groupIds = groupIds.address(0);
    frame.states.keepIn(states);
    for (int row = from; ; ) {
      frame.groups = states.size();
      int next = run(input, row, states);
      states.setSize(frame.groups);
      if (next == input.size() || !makeRoom(next == row, states)) {
        return next;
      }
      row = next;
    }
  }

  public boolean stoppedAtUnusualRow() {
    return stoppedAtUnusualRow;
  }

  private int run(Batch input, int from, Table target) {
    Objects.checkIndex(from, input.size() + 1);
    for (int i = 0; i < frame.inputs.length; i++) {
      Column column = input.column(i);
      if (column.lane() != program.inputs().get(i)) {
        throw new IllegalArgumentException(input.lanes() + " given for " + program.inputs());
      }
      frame.inputs[i] = column.address();
    }
    for (int i = 0; i < frame.outputs.length; i++) {
      frame.outputs[i] = target.column(i).address();
    }
    frame.capacity = target.capacity();
    frame.outputFull = false;
    frame.bytes.rewind();
    stoppedAtUnusualRow = false;
    int to = unusualEvery == 0 ? input.size() : Math.min(input.size(), from + rowsUntilUnusual);
    int next = loop.run(frame, from, to);
    frame.runEffects(next < to);
    if (unusualEvery != 0) {
      rowsUntilUnusual =
          next == to && to < input.size() ? unusualEvery - 1 : rowsUntilUnusual - (next - from);
    }
    return next;
  }

  /** Returns false if the stop was not for want of room, or there is no more to be had. */
  private boolean makeRoom(boolean wasEmpty, Table target) {
    boolean hasRoom;
    if (frame.bytes.ranOut()) {
      hasRoom = !wasEmpty || frame.bytes.grow();
    } else if (frame.elements.ranOut()) {
      hasRoom = frame.elements.grow();
    } else if (frame.outputFull && wasEmpty && target.capacity() < MOST_OUTPUT_ROWS) {
      target.reserve(4 * target.capacity());
      hasRoom = true;
    } else {
      hasRoom = frame.outputFull && !wasEmpty;
    }
    stoppedAtUnusualRow = !hasRoom;
    return hasRoom;
  }
}
