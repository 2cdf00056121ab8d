package dev.chert.runtime.io;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;

/**
 * Finds the blocks of a bzip2 file from any byte on. Blocks decompress independently, and each
 * begins with a marker, at any bit:
 *
 * <pre>
 * file   = stream...
 * stream = "BZh" level, block..., END, checksum of the blocks' checksums (32), padding to a byte
 * block  = BLOCK, checksum (32), data
 * </pre>
 */
final class Bzip2Blocks {
  static final int HEADER_BYTES = 4;

  private static final long BLOCK = 0x314159265359L;
  private static final long END = 0x177245385090L;
  private static final long END_OF_FILE = 0;
  private static final int MARKER_BITS = 48;
  private static final int CHECKSUM_BITS = 32;

  /** A block holds at most 900 kB, and hardly grows when it is compressed. */
  private static final int MAX_BLOCK_BYTES = 2 << 20;

  private final InputStream file;
  private final byte[] recent = new byte[MAX_BLOCK_BYTES];
  private final long firstBit;
  private int recentSize;
  private long position;
  private long window;
  private long marker;
  private long markerBit;

  /** Moves to the first block that begins at {@code start} or later, where the file stands. */
  Bzip2Blocks(InputStream file, long start) throws IOException {
    this.file = new BufferedInputStream(file);
    this.position = start;
    this.firstBit = start * Byte.SIZE;
    if (start == 0) {
      findStream(0);
    } else {
      findMarker();
    }
    passStreamEnds();
  }

  /** The byte in which the next block begins, or Long.MAX_VALUE if there is none. */
  long nextStart() {
    return marker == BLOCK ? markerBit / Byte.SIZE : Long.MAX_VALUE;
  }

  /** The next block's contents. */
  InputStream next() throws IOException {
    long startBit = markerBit;
    findMarker();
    if (marker == END_OF_FILE) {
      throw new IOException("The file ends within a block");
    }
    InputStream stream = asStream(startBit, markerBit);
    passStreamEnds();
    return Codec.BZIP2.decompress(stream);
  }

  /** Wraps one block in a stream of its own, whose checksum is then the block's. */
  private InputStream asStream(long startBit, long endBit) throws IOException {
    int bits = (int) (endBit - startBit);
    BigInteger block =
        new BigInteger(1, recent, 0, recentSize)
            .shiftRight((int) (position * Byte.SIZE - endBit))
            .and(BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
    int checksum = block.shiftRight(bits - MARKER_BITS - CHECKSUM_BITS).intValue();
    BigInteger whole =
        block
            .shiftLeft(MARKER_BITS)
            .or(BigInteger.valueOf(END))
            .shiftLeft(CHECKSUM_BITS)
            .or(BigInteger.valueOf(Integer.toUnsignedLong(checksum)))
            .shiftLeft(-bits & 7);
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    stream.write("BZh9".getBytes(StandardCharsets.US_ASCII));
    stream.write(whole.toByteArray());
    return new ByteArrayInputStream(stream.toByteArray());
  }

  private void passStreamEnds() throws IOException {
    while (marker == END) {
      findStream((markerBit + MARKER_BITS + CHECKSUM_BITS + 7) / Byte.SIZE);
    }
  }

  /**
   * Checks that a stream begins at this byte, or the file ends there, so no damage is passed over.
   */
  private void findStream(long start) throws IOException {
    findMarker();
    if (marker == END_OF_FILE
        ? position != start
        : markerBit != (start + HEADER_BYTES) * Byte.SIZE) {
      throw new IOException("Neither a stream nor the end of the file is at byte " + start);
    }
  }

  /**
   * Reads on to the next marker. What was read since the last one began stays in {@code recent}.
   */
  private void findMarker() throws IOException {
    int kept = Math.min(recentSize, Long.BYTES);
    System.arraycopy(recent, recentSize - kept, recent, 0, kept);
    recentSize = kept;
    for (int next = file.read(); next >= 0; next = file.read()) {
      if (recentSize == recent.length) {
        throw new IOException("No block begins before byte " + position);
      }
      recent[recentSize++] = (byte) next;
      position++;
      window = window << Byte.SIZE | next;
      for (int shift = Byte.SIZE - 1; shift >= 0; shift--) {
        marker = window >>> shift & ((1L << MARKER_BITS) - 1);
        markerBit = position * Byte.SIZE - shift - MARKER_BITS;
        if ((marker == BLOCK || marker == END) && markerBit >= firstBit) {
          return;
        }
      }
    }
    marker = END_OF_FILE;
  }
}
