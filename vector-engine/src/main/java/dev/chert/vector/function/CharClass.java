package dev.chert.vector.function;

import dev.chert.memory.Raw;
import dev.chert.vector.program.Unusual;
import dev.chert.vector.text.ByteMatcher;
import dev.chert.vector.text.Utf8;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A regular expression that matches one character, or a run of them. Which characters it takes is
 * asked of {@link Pattern}, once for each. Thread-safe.
 */
public final class CharClass {
  private static final byte UNKNOWN = 0;
  private static final byte OUT = 1;
  private static final byte IN = 2;

  private final Pattern one;
  private final boolean matchesRuns;

  /** 1 for an ASCII member, by unsigned byte. */
  private final byte[] bits = new byte[0x100];

  /** All ASCII members are below this. */
  private int limit;

  private byte[] others = {};

  /** {@code one} matches exactly one character. */
  public CharClass(Pattern one, boolean matchesRuns) {
    this.one = one;
    Matcher matcher = one.matcher("");
    this.matchesRuns = matchesRuns;
    for (char letter = 0; letter < 0x80; letter++) {
      if (matcher.reset(String.valueOf(letter)).matches()) {
        bits[letter] = 1;
        limit = letter + 1;
      }
    }
  }

  boolean matchesRuns() {
    return matchesRuns;
  }

  /** A bit for each member among the first {@code size} bytes of ASCII text, for up to 32. */
  int members(long text, int size) {
    int members = 0;
    if (limit <= '0') {
      // White space and punctuation are few, and can be found without looking at each byte.
      int found = ByteMatcher.BEST.below(text, (byte) limit) & (int) ~(-1L << size);
      for (; found != 0; found &= found - 1) {
        int offset = Integer.numberOfTrailingZeros(found);
        members |= bits[Raw.getByte(text + offset) & 0xFF] << offset;
      }
      return members;
    }
    for (int offset = 0; offset < size; offset++) {
      members |= bits[Raw.getByte(text + offset) & 0xFF] << offset;
    }
    return members;
  }

  /** The offset of the first match from {@code from} on, or {@code size}. */
  int find(long text, int size, int from) {
    return skip(text, size, from, false);
  }

  int endOfMatch(long text, int size, int start) {
    int next = start + Utf8.width(Raw.getByte(text + start));
    return matchesRuns ? skip(text, size, next, true) : next;
  }

  private int skip(long text, int size, int from, boolean members) {
    int offset = from;
    while (offset < size) {
      byte lead = Raw.getByte(text + offset);
      if ((lead >= 0 ? bits[lead] == 1 : contains(Utf8.codePointAt(text + offset))) != members) {
        break;
      }
      offset += Utf8.width(lead);
    }
    return offset;
  }

  private boolean contains(int point) {
    if (!Character.isBmpCodePoint(point)) {
      Matcher matcher = one.matcher(Character.toString(point));
      boolean isMember = matcher.matches();
      // A search that passes over the pair may still match one half of it.
      if (!isMember && matcher.reset().find()) {
        throw Unusual.row();
      }
      return isMember;
    }
    // Threads that race here only work out the same answer twice.
    byte[] known = others;
    if (known.length == 0) {
      known = new byte[Character.MAX_VALUE + 1];
      others = known;
    }
    byte answer = known[point];
    if (answer == UNKNOWN) {
      answer = one.matcher(Character.toString(point)).matches() ? IN : OUT;
      known[point] = answer;
    }
    return answer == IN;
  }
}
