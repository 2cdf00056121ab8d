package dev.chert.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a JDK on which Chert scans text with the Vector API. */
final class NewJdk {
  private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"(\\d+)");

  private NewJdk() {}

  /** The one named by -Dconformance.jdk, else one installed beside the running JDK, else null. */
  static Path find() throws IOException {
    String named = System.getProperty("conformance.jdk");
    if (named != null) {
      return Path.of(named);
    }
    for (Path home : Checkout.list(Path.of(System.getProperty("java.home")).getParent())) {
      Path release = home.resolve("release");
      if (Files.isRegularFile(release)) {
        Matcher version = VERSION.matcher(Files.readString(release));
        if (version.find() && Integer.parseInt(version.group(1)) >= 22) {
          return home;
        }
      }
    }
    return null;
  }
}
