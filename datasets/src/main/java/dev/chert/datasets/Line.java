package dev.chert.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.SplittableRandom;

/** Makes the lines of a file. All that varies comes from the arguments. */
interface Line {
  /** Lines made and written at a time: a few hundred kilobytes, which stay in a core's cache. */
  int CHUNK = 8_192;

  /** One line, without its end. */
  String make(SplittableRandom random, long number);

  default byte[] chunk(SplittableRandom random, long from, long to) {
    StringBuilder text = new StringBuilder();
    for (long number = from; number < to; number++) {
      text.append(make(random, number)).append('\n');
    }
    return text.toString().getBytes(UTF_8);
  }
}
