package dev.chert.vector.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.discovery.ClassNameFilter.includeClassNamePatterns;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectPackage;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Runs the kernels' tests once more, on a JDK whose Vector API they use. */
class SimdIT {
  @Test
  void kernelsAreRightWithTheVectorApi() throws Exception {
    Optional<Path> java = newJava();
    assumeTrue(java.isPresent(), "No JDK 22 or later is installed beside this one");
    Process tests =
        new ProcessBuilder(
                java.get().toString(),
                "-Xmx1g",
                "--add-modules=jdk.incubator.vector",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                SimdIT.class.getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(tests.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, tests.waitFor(), output);
  }

  public static void main(String[] args) {
    assertInstanceOf(SimdMatcher.class, ByteMatcher.BEST);
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(
                    selectPackage("dev.chert.vector.text"),
                    selectPackage("dev.chert.vector.function"))
                .filters(includeClassNamePatterns(".*Test"))
                .build(),
            listener);
    listener
        .getSummary()
        .getFailures()
        .forEach(failure -> failure.getException().printStackTrace());
    assertEquals(0, listener.getSummary().getTotalFailureCount());
    assertTrue(listener.getSummary().getTestsSucceededCount() > 0);
  }

  private static Optional<Path> newJava() throws IOException {
    try (Stream<Path> homes = Files.list(Path.of(System.getProperty("java.home")).getParent())) {
      for (Path home : homes.sorted().toList()) {
        Path release = home.resolve("release");
        if (Files.isRegularFile(release)
            && Files.readString(release).matches("(?s).*JAVA_VERSION=\"(2[2-9]|[3-9]\\d)\\b.*")) {
          return Optional.of(home.resolve("bin/java"));
        }
      }
    }
    return Optional.empty();
  }
}
