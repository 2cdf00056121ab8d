package dev.chert.vector.text;

import dev.chert.memory.Buffer;
import dev.chert.memory.Raw;
import dev.chert.memory.Region;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Bytes;
import dev.chert.vector.column.Lane;
import dev.chert.vector.column.Table;
import dev.chert.vector.column.Views;
import java.io.IOException;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into lines, which point into the block that was read. LF, CRLF and CR end a line, a
 * byte-order mark at the start of the file is dropped, and bad UTF-8 becomes U+FFFD.
 *
 * <p>A split from {@code start} to {@code end} owns the lines whose first byte is in (start, end],
 * and the first split also owns byte 0. So each line of a file belongs to exactly one split.
 */
public final class LineReader {
  /** A line is one run of bytes, and is held in a block that doubles. */
  public static final int LONGEST_LINE = 1 << 30;

  /** Large enough to hide the system call, small enough to stay in the cache. */
  private static final int BLOCK = 256 << 10;

  private static final int BYTE_ORDER_MARK = 0xBFBBEF;

  private final Region region;
  private final ReadableByteChannel channel;
  private final long end;
  private final int batchRows;
  private final Table lines;
  private Buffer block;

  /** Where in the file the block begins. */
  private long blockOffset;

  private int filled;
  private int lineStart;

  /** Up to here the block holds no end of the current line. */
  private int scanned;

  private boolean skipsLine;
  private boolean exhausted;
  private boolean metNonAscii;

  /** The channel stands at {@code start}. */
  public LineReader(
      Region region, ReadableByteChannel channel, long start, long end, int batchRows) {
    this.region = region;
    this.channel = channel;
    this.end = end;
    this.batchRows = batchRows;
    this.blockOffset = start;
    this.skipsLine = start != 0;
    this.lines = new Table(region, List.of(Lane.BYTES), batchRows);
    this.block = region.allocate(Math.min(BLOCK - 1024, end - start) + 1024);
  }

  /** Returns at least one line, valid until the next call, or null at the end. */
  public @Nullable Batch next() throws IOException {
    lines.clear();
    while (lines.size() == 0 && blockOffset + lineStart <= end) {
      boolean startsFile = blockOffset + lineStart == 0;
      scan(skipsLine ? 1 : batchRows);
      if (lines.size() == 0 && !exhausted) {
        refill();
        continue;
      }
      boolean isUnterminated = lines.size() == 0;
      if (isUnterminated) {
        if (lineStart == filled) {
          return null;
        }
        Views.put(lines.column(0).address(), block.address() + lineStart, filled - lineStart);
        lines.setSize(1);
        lineStart = scanned = filled;
      }
      if (skipsLine || (startsFile && dropByteOrderMark() && isUnterminated)) {
        skipsLine = false;
        lines.clear();
      }
    }
    if (metNonAscii) {
      repair();
    }
    return lines.size() == 0 ? null : lines.batch();
  }

  private void scan(int limit) {
    long base = block.address();
    long views = lines.column(0).address();
    long lastStart = end - blockOffset;
    // What follows a CR decides whether it ends a line alone, so the last byte waits for more.
    int stop = exhausted ? filled : filled - 1;
    int start = lineStart;
    int count = 0;
    int at = scanned;
    scanning:
    for (; at < stop; at += ByteMatcher.WIDTH) {
      int found = ByteMatcher.BEST.below(base + at, (byte) ('\r' + 1));
      if (stop - at < ByteMatcher.WIDTH) {
        found &= (1 << (stop - at)) - 1;
      }
      for (; found != 0; found &= found - 1) {
        int position = at + Integer.numberOfTrailingZeros(found);
        byte value = Raw.getByte(base + position);
        int next = position + 1;
        if (value != '\n') {
          if (value < 0) {
            metNonAscii = true;
            found &= ~ByteMatcher.BEST.below(base + at, (byte) 0) | Integer.lowestOneBit(found);
          }
          if (value != '\r') {
            continue;
          }
          next += next < filled && Raw.getByte(base + next) == '\n' ? 1 : 0;
        }
        if (position >= start) {
          Views.put(views + 16L * count++, base + start, position - start);
          start = next;
          if (count == limit || start > lastStart) {
            at = start;
            break scanning;
          }
        }
      }
    }
    lines.setSize(count);
    lineStart = start;
    scanned = Math.max(start, Math.min(at, stop));
  }

  private void refill() throws IOException {
    if (skipsLine) {
      lineStart = scanned; // The line is another split's, however long it is.
    }
    int kept = filled - lineStart;
    if (kept > LONGEST_LINE) {
      throw new IOException("A line is longer than the limit of %,d bytes".formatted(LONGEST_LINE));
    }
    if (lineStart > 0) {
      Raw.copy(block.address() + lineStart, block.address(), kept);
    }
    boolean isFull = block.capacity() - kept < Math.min(BLOCK, block.capacity() / 2);
    if (isFull && block.capacity() <= LONGEST_LINE) {
      block = region.resize(block, kept, Math.min(2 * block.capacity(), LONGEST_LINE + BLOCK));
    }
    blockOffset += lineStart;
    scanned -= lineStart;
    lineStart = 0;
    int room = (int) Math.min(BLOCK, block.capacity() - kept);
    int read = channel.read(Raw.asByteBuffer(block.address() + kept, room));
    exhausted = read < 0;
    filled = kept + Math.max(read, 0);
  }

  /** Returns whether the mark was all that the line held. */
  private boolean dropByteOrderMark() {
    long view = lines.column(0).address();
    int length = Views.length(view);
    if (length < 3 || (Raw.getInt(view + 4) & 0xFFFFFF) != BYTE_ORDER_MARK) {
      return false;
    }
    Views.put(view, Views.address(view) + 3, length - 3);
    return length == 3;
  }

  private void repair() {
    for (int row = 0; row < lines.size(); row++) {
      long view = lines.column(0).address() + 16L * row;
      long address = Views.address(view);
      int length = Views.length(view);
      if (!Bytes.isAscii(address, length) && !Utf8.isWellFormed(address, length)) {
        byte[] repaired = Utf8.decode(address, length).getBytes(StandardCharsets.UTF_8);
        long copy = lines.bytes().allocate(repaired.length);
        Raw.copy(repaired, 0, copy, repaired.length);
        Views.put(view, copy, repaired.length);
      }
    }
    metNonAscii = !Bytes.isAscii(block.address() + lineStart, scanned - lineStart);
  }
}
