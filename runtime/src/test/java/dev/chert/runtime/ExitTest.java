package dev.chert.runtime;

import static dev.chert.runtime.EngineFixture.map;
import static dev.chert.runtime.EngineFixture.numbers;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chert.runtime.io.TextOutput;
import dev.chert.runtime.plan.Node;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ExitTest {
  /** Returns from main with a scratch file, an open engine, and a save that is half done. */
  public static final class Careless {
    private static final CountDownLatch WRITING = new CountDownLatch(1);

    private Careless() {}

    public static void main(String[] arguments) throws Exception {
      Engine engine = EngineFixture.newEngine(Map.of("spark.local.dir", arguments[0]), 1);
      Files.writeString(engine.scratchDirectory().resolve("file"), "text");
      Node stuck = map(numbers(4, 2), row -> row.equals(3) ? hang() : row);
      var unused =
          engine.async(
              () -> {
                TextOutput.save(engine, stuck, arguments[0] + "/out", null);
                return true;
              });
      WRITING.await();
    }

    private static Object hang() throws InterruptedException {
      WRITING.countDown();
      Thread.sleep(Long.MAX_VALUE);
      return 0;
    }
  }

  @Test
  @Timeout(60)
  void aProgramThatClosesNothingExitsAndLeavesNothing(@TempDir Path temp) throws Exception {
    Process program =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                Careless.class.getName(),
                temp.toString())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertEquals(0, program.waitFor());
    } finally {
      program.destroyForcibly();
    }
    assertArrayEquals(new String[0], temp.toFile().list());
  }
}
