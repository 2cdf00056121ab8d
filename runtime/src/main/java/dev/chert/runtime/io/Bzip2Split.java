package dev.chert.runtime.io;

import java.io.IOException;
import java.io.InputStream;

/**
 * The text of one split of a bzip2 file, as Hadoop assigns it: the blocks that begin in the split,
 * and on to the first line end after them. The reader skips its first line, unless it starts the
 * file.
 */
final class Bzip2Split extends InputStream {
  private final Bzip2Blocks blocks;
  private final long end;
  private InputStream block = InputStream.nullInputStream();
  private boolean pastOwnBlocks;
  private boolean ended;

  /** The first block belongs to the first split, however short that is. */
  Bzip2Split(InputStream file, long start, long end) throws IOException {
    long pastFirstBlock = Bzip2Blocks.HEADER_BYTES + 1;
    long from = start == 0 ? 0 : Math.max(start, pastFirstBlock);
    file.skipNBytes(from);
    this.blocks = new Bzip2Blocks(file, from);
    this.end = Math.max(end, pastFirstBlock);
    this.ended = start > 0 && blocks.nextStart() >= this.end;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 1 ? Byte.toUnsignedInt(one[0]) : -1;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    while (!ended) {
      int read = block.read(buffer, offset, length);
      if (read >= 0) {
        return pastOwnBlocks ? throughLineEnd(buffer, offset, read) : read;
      }
      pastOwnBlocks = blocks.nextStart() >= end;
      ended = blocks.nextStart() == Long.MAX_VALUE;
      block = ended ? block : blocks.next();
    }
    return -1;
  }

  private int throughLineEnd(byte[] buffer, int offset, int length) {
    for (int i = 0; i < length; i++) {
      if (buffer[offset + i] == '\n' || buffer[offset + i] == '\r') {
        ended = true;
        return i + 1;
      }
    }
    return length;
  }
}
