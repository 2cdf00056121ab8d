package dev.chert.vector.program;

import dev.chert.memory.Region;

/** Lets tests call kernels without a program around them. */
public final class Frames {
  private Frames() {}

  public static Frame withRoom(Region region) {
    Frame frame = new Frame(region);
    frame.bytes.grow();
    frame.elements.grow();
    return frame;
  }

  public static void startBatch(Frame frame) {
    frame.bytes.rewind();
    frame.startRow();
  }
}
