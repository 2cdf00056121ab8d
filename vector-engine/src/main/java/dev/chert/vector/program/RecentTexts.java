package dev.chert.vector.program;

import java.util.Arrays;

/** The {@link TextMarks} of the texts that a row has used last. */
public final class RecentTexts {
  /** More than a loop is likely to go through side by side. */
  private static final int MOST = 8;

  /** Apart, since most rows have only one. */
  private final TextMarks first = new TextMarks();

  private final TextMarks[] marks = new TextMarks[MOST];
  private final TextMarks passing = new TextMarks();
  private int count;

  /** A bit for each slot that was asked for again since the hand passed it. */
  private int reused;

  private int hand;

  RecentTexts() {
    Arrays.setAll(marks, slot -> new TextMarks());
  }

  /** The text must not lie in its view, whose place another may take within the row. */
  public TextMarks of(long text) {
    return first.address == text ? first : find(text);
  }

  private TextMarks find(long text) {
    if (first.address == 0) {
      first.reset(text);
      return first;
    }
    for (int slot = 0; slot < count; slot++) {
      if (marks[slot].address == text) {
        reused |= 1 << slot;
        return marks[slot];
      }
    }
    return add(text);
  }

  /** For one question about any text. */
  public TextMarks once(long text) {
    passing.reset(text);
    return passing;
  }

  void clear() {
    first.address = 0;
    count = reused = 0;
  }

  /** The pieces that a loop cuts from a text come and go, and must not push that text out. */
  private TextMarks add(long text) {
    for (; count == MOST && (reused & 1 << hand) != 0; hand = (hand + 1) % MOST) {
      reused &= ~(1 << hand);
    }
    TextMarks free = marks[count < MOST ? count++ : hand];
    hand = (hand + 1) % MOST;
    free.reset(text);
    return free;
  }
}
