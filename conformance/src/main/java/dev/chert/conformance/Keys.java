package dev.chert.conformance;

import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Key types that are hard on a hash table or a sort. */
final class Keys {
  /** Declares its hash code, since the JDK does not promise how a record's is computed. */
  record Cell(int row, String column) implements Comparable<Cell>, Serializable {
    @Override
    public int compareTo(Cell other) {
      return row != other.row ? Integer.compare(other.row, row) : column.compareTo(other.column);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Cell cell && row == cell.row && column.equals(cell.column);
    }

    @Override
    public int hashCode() {
      return 31 * row + column.hashCode();
    }
  }

  /** Has only seven hash codes. */
  record Clumsy(int id) implements Comparable<Clumsy>, Serializable {
    @Override
    public int compareTo(Clumsy other) {
      return id - other.id;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Clumsy clumsy && id == clumsy.id;
    }

    @Override
    public int hashCode() {
      return id % 7;
    }
  }

  /** Equal to keys that differ from it in a field, so it cannot be compared as columns. */
  record Caseless(String text) implements Comparable<Caseless>, Serializable {
    @Override
    public int compareTo(Caseless other) {
      return text.compareToIgnoreCase(other.text);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Caseless caseless && text.equalsIgnoreCase(caseless.text);
    }

    @Override
    public int hashCode() {
      return text.toLowerCase(Locale.ROOT).hashCode();
    }
  }

  private Keys() {}

  /** The first 64 share one hash code, because "Aa" and "BB" do. */
  static String collidingString(int n) {
    StringBuilder text = new StringBuilder();
    for (int bit = 0; bit < 6; bit++) {
      text.append((n >> bit & 1) == 0 ? "Aa" : "BB");
    }
    return text.append(n >> 6).toString();
  }
}
