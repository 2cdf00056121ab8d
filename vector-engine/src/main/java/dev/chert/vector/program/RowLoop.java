package dev.chert.vector.program;

/** What a program is compiled to. */
interface RowLoop {
  /** Returns {@code to}, or the first row that was unusual or found the frame full. */
  int run(Frame frame, int from, int to);
}
