package dev.chert.vector.program;

import dev.chert.memory.Region;
import dev.chert.vector.column.Views;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What a running program shares with its kernels and its {@link Runner}. */
public final class Frame {
  /** Text and packed lists, which output rows may point to. */
  public final Scratch bytes;

  /** The elements of lists that are being worked on. They last for one row. */
  public final Scratch elements;

  public final Tails tails = new Tails();
  public final RecentTexts texts = new RecentTexts();

  /** A kernel's second result: the length of what the address that it returns points to. */
  public int length;

  long[] inputs = {};
  long[] outputs = {};
  long[] numbers = {};
  @Nullable Object[] objects = {};
  long groupIds;
  int groups;
  int emitted;
  int capacity;
  boolean outputFull;
  final StateBytes states;

  /** The row's, in a fold whose state has bytes. */
  int group;

  private LongConsumer[] effects = new LongConsumer[0];
  private long[] effectArguments = {};
  private int effectCount;
  private int effectsBeforeRow;

  Frame(Region region) {
    bytes = new Scratch(region);
    elements = new Scratch(region);
    states = new StateBytes(region);
  }

  /** Takes {@code size} bytes at {@code address}, if the text that ends there has room after it. */
  public boolean takeRoom(long address, int size) {
    return tails.take(address, size) || states.take(group, address, size);
  }

  /** Has {@code effect} happen after the loop, unless this row turns out to be unusual. */
  public static void defer(Frame frame, LongConsumer effect, long argument) {
    if (frame.effectCount == frame.effects.length) {
      frame.effects = Arrays.copyOf(frame.effects, 2 * frame.effectCount + 64);
      frame.effectArguments = Arrays.copyOf(frame.effectArguments, frame.effects.length);
    }
    frame.effects[frame.effectCount] = effect;
    frame.effectArguments[frame.effectCount++] = argument;
  }

  void startRow() {
    elements.rewind();
    tails.clear();
    texts.clear();
    effectsBeforeRow = effectCount;
  }

  void runEffects(boolean lastRowFailed) {
    int count = lastRowFailed ? effectsBeforeRow : effectCount;
    effectCount = effectsBeforeRow = 0;
    for (int i = 0; i < count; i++) {
      effects[i].accept(effectArguments[i]);
    }
  }

  /**
   * The tail of a view that is to replace {@code old} in a group's state, and outlive the batch.
   */
  long stateTail(long address, int size, long old, int startsGroup, int column) {
    return size <= Views.INLINE
        ? Views.tail(address, size)
        : states.keep(address, size, startsGroup == 0 ? old : 0, group, column);
  }
}
