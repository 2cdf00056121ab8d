package dev.chert.runtime.io;

import io.airlift.compress.Decompressor;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Hadoop's framing of lz4 and snappy: a block is its plain length, then chunks that each follow
 * their own compressed length. The library's readers allocate whatever a length says, so with them
 * a file in another format exhausts the heap.
 */
final class ChunkedInput extends InputStream {
  /** Hadoop writes chunks of 256 kB by default. */
  private static final int MAX_CHUNK_BYTES = 16 << 20;

  private final DataInputStream in;
  private final Decompressor decompressor;
  private byte[] plain = {};
  private int position;
  private int filled;
  private int leftInBlock;

  /** {@code in} supports marks. */
  ChunkedInput(InputStream in, Decompressor decompressor) {
    this.in = new DataInputStream(in);
    this.decompressor = decompressor;
  }

  @Override
  public int read() throws IOException {
    return fill() ? Byte.toUnsignedInt(plain[position++]) : -1;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (!fill()) {
      return -1;
    }
    int read = Math.min(length, filled - position);
    System.arraycopy(plain, position, buffer, offset, read);
    position += read;
    return read;
  }

  private boolean fill() throws IOException {
    while (position == filled) {
      if (leftInBlock > 0) {
        readChunk();
      } else {
        in.mark(1);
        if (in.read() < 0) {
          return false;
        }
        in.reset();
        leftInBlock = readLength(Integer.MAX_VALUE);
      }
    }
    return true;
  }

  private void readChunk() throws IOException {
    byte[] chunk = new byte[readLength(MAX_CHUNK_BYTES)];
    in.readFully(chunk);
    int room = Math.min(leftInBlock, MAX_CHUNK_BYTES);
    if (plain.length < room) {
      plain = new byte[room];
    }
    filled = decompressor.decompress(chunk, 0, chunk.length, plain, 0, room);
    position = 0;
    leftInBlock -= filled;
  }

  private int readLength(int limit) throws IOException {
    int length = in.readInt();
    if (length < 0 || length > limit) {
      throw new IOException(
          "It is not in Hadoop's block format, which the command-line tools do not write");
    }
    return length;
  }
}
