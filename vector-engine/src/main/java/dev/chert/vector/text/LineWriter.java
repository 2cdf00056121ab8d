package dev.chert.vector.text;

import dev.chert.memory.Raw;
import dev.chert.memory.Region;
import dev.chert.vector.column.Bytes;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Views;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;

/** Writes text as UTF-8, each piece followed by LF. */
public final class LineWriter {
  private static final int BLOCK = 256 << 10;

  private final WritableByteChannel channel;
  private final long block;
  private int filled;

  public LineWriter(Region region, WritableByteChannel channel) {
    this.channel = channel;
    this.block = region.allocate(BLOCK).address();
  }

  public void write(Column texts, int size) throws IOException {
    for (int row = 0; row < size; row++) {
      long view = texts.address() + 16L * row;
      int length = Views.length(view);
      if (makeRoom(length)) {
        Bytes.copyWithOvershoot(Views.address(view), block + filled, length);
        filled += length;
      } else {
        send(Raw.asByteBuffer(Views.address(view), length));
      }
      Raw.putByte(block + filled++, (byte) '\n');
    }
  }

  /** A lone surrogate becomes a question mark. */
  public void write(String text) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    if (makeRoom(bytes.length)) {
      Raw.copy(bytes, 0, block + filled, bytes.length);
      filled += bytes.length;
    } else {
      send(ByteBuffer.wrap(bytes));
    }
    Raw.putByte(block + filled++, (byte) '\n');
  }

  public void flush() throws IOException {
    send(Raw.asByteBuffer(block, filled));
    filled = 0;
  }

  /** Returns whether a line of this length fits the block at all. */
  private boolean makeRoom(int length) throws IOException {
    if (length >= BLOCK - filled) {
      flush();
    }
    return length < BLOCK;
  }

  private void send(ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }
}
