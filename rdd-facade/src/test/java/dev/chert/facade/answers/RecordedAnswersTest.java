package dev.chert.facade.answers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDDLike;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Makes each of {@link Calls} and compares what it gives, and how many RDD ids it takes, with
 * {@code recorded.tsv}. Each run leaves its own version of that file in {@code target}, and the one
 * from the run on Spark is the one to keep.
 */
class RecordedAnswersTest extends WithContext {
  @TestFactory
  Stream<DynamicTest> everyCallAnswersAsRecorded(@TempDir Path directory) throws IOException {
    Map<String, String> actual = new LinkedHashMap<>();
    new Calls(sc, directory)
        .all()
        .forEach(
            (name, call) ->
                actual.put(
                    name, answer(call).replace(directory.toString(), "DIR").replace("\n", "\\n")));
    Files.write(
        Path.of("target", "recorded.tsv"),
        actual.entrySet().stream().map(each -> each.getKey() + "\t" + each.getValue()).toList());
    Map<String, String> recorded = recorded();
    assertEquals(recorded.keySet(), actual.keySet());
    return actual.keySet().stream()
        .map(
            name ->
                dynamicTest(name, () -> assertEquals(recorded.get(name), actual.get(name), name)));
  }

  private String answer(Callable<?> call) {
    int before = sc.emptyRDD().id();
    String text;
    try {
      text = show(call.call());
    } catch (Exception e) {
      return "throws " + kind(e) + (e.getCause() == null ? "" : " caused by " + kind(e.getCause()));
    }
    return (sc.emptyRDD().id() - before - 1) + " ids\t" + text;
  }

  /** Spark has subclasses of the JDK's exceptions that programs cannot name. */
  private static String kind(Throwable failure) {
    return failure
        .getClass()
        .getName()
        .replaceFirst("org.apache.spark.Spark(?=Illegal|Unsupported)", "java.lang.")
        .replace("org.apache.spark.SparkNoSuch", "java.util.NoSuch");
  }

  private static String show(Object result) {
    if (result instanceof JavaRDDLike<?, ?> rdd) {
      String kind = rdd.rdd().toString().replaceFirst("\\[[0-9]+] at .*", "");
      String partitioner =
          rdd.partitioner().isPresent()
              ? " by " + rdd.partitioner().get().getClass().getSimpleName()
              : "";
      return kind + partitioner + " " + rdd.glom().collect();
    }
    return result instanceof Object[] array ? Arrays.deepToString(array) : String.valueOf(result);
  }

  private static Map<String, String> recorded() throws IOException {
    try (InputStream in = RecordedAnswersTest.class.getResourceAsStream("recorded.tsv")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(line -> line.split("\t", 2))
          .collect(Collectors.toMap(fields -> fields[0], fields -> fields[1]));
    }
  }
}
