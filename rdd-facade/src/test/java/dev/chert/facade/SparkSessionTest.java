package dev.chert.facade;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkSessionTest {
  @Test
  void aSessionLeadsToAContextAndToLines(@TempDir Path directory) throws IOException {
    String file = Files.writeString(directory.resolve("lines"), "a\nb\n").toString();
    SparkSession session =
        SparkSession.builder().master("local[2]").config("mine", 3).getOrCreate();
    try (session) {
      assertEquals("3", session.sparkContext().getConf().get("mine"));
      assertSame(session.sparkContext(), SparkSession.builder().getOrCreate().sparkContext());
      JavaRDD<String> lines = session.read().textFile(file).javaRDD();
      assertEquals(4, lines.id());
      assertEquals(List.of(List.of("a", "b")), lines.glom().collect());
      assertThrows(AnalysisException.class, () -> session.read().textFile(file + ".missing"));
      session.sparkContext().hadoopConfiguration().set("fs.defaultFS", "other:///");
      assertThrows(UnsupportedOperationException.class, () -> session.read().textFile(file));
    }
    assertTrue(session.sparkContext().isStopped());
  }
}
