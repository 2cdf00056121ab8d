package dev.chert.facade;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapred.InvalidInputException;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** Against a real name node and data node, on loopback. */
class HdfsIT {
  private static final List<Integer> NUMBERS = IntStream.range(0, 20_000).boxed().toList();

  @TempDir static File storage;
  private static MiniDFSCluster cluster;
  private static String hdfs;
  private JavaSparkContext sc;

  @BeforeAll
  static void startCluster() throws IOException {
    Configuration conf = new Configuration();
    conf.setInt("dfs.namenode.fs-limits.min-block-size", 0);
    cluster = new MiniDFSCluster.Builder(conf, storage).build();
    hdfs = cluster.getURI().toString();
  }

  @AfterAll
  static void stopCluster() {
    cluster.close();
  }

  @BeforeEach
  void startContext() {
    SparkConf conf =
        new SparkConf()
            .set("spark.hadoop.dfs.blocksize", "16384")
            .set("spark.hadoop.fs.hdfs.impl.disable.cache", "true");
    sc = new JavaSparkContext("local[2,2]", "hdfs", conf);
  }

  @AfterEach
  void stopContext() {
    sc.stop();
  }

  @Test
  void textIsSplitAtTheBlocks() throws IOException {
    numbers(1).saveAsTextFile(hdfs + "/text");
    assertEquals(List.of("_SUCCESS", "part-00000"), names("/text"));
    JavaRDD<String> lines = sc.textFile(hdfs + "/text");
    assertEquals(7, lines.getNumPartitions());
    assertEquals(NUMBERS, lines.map(Integer::parseInt).collect());
    assertThrows(FileAlreadyExistsException.class, () -> numbers(2).saveAsTextFile(hdfs + "/text"));
    assertThrows(InvalidInputException.class, () -> sc.textFile(hdfs + "/absent").count());
  }

  @Test
  void theDefaultFileSystemTakesPlainPaths() throws IOException {
    sc.hadoopConfiguration().set("fs.defaultFS", hdfs);
    sc.parallelize(List.of("a;b", "c"), 2).saveAsTextFile("/caf\u00e9 au lait", BZip2Codec.class);
    assertEquals(
        List.of("_SUCCESS", "part-00000.bz2", "part-00001.bz2"), names("/caf\u00e9 au lait"));
    assertEquals(List.of("c\n"), sc.wholeTextFiles("/caf*/*1.bz2").values().collect());
    sc.hadoopConfiguration().set("textinputformat.record.delimiter", ";");
    assertEquals(List.of("a", "b\n", "c\n"), sc.textFile("/caf*", 1).collect());
  }

  @Test
  void sequenceAndObjectFilesComeBack() {
    numbers(2)
        .mapToPair(n -> new Tuple2<>(new Text(n % 2 == 0 ? "even" : "odd"), new IntWritable(n)))
        .saveAsNewAPIHadoopFile(
            hdfs + "/pairs", Text.class, IntWritable.class, SequenceFileOutputFormat.class);
    var sums =
        sc.sequenceFile(hdfs + "/pairs", Text.class, IntWritable.class)
            .mapToPair(row -> new Tuple2<>(row._1().toString(), row._2().get()))
            .reduceByKey(Integer::sum);
    assertEquals(Map.of("even", 99_990_000, "odd", 100_000_000), Map.copyOf(sums.collectAsMap()));
    @SuppressWarnings("unchecked") // A class literal has no type arguments.
    var format =
        (Class<SequenceFileInputFormat<Text, IntWritable>>)
            (Class<?>) SequenceFileInputFormat.class;
    var pairs =
        sc.newAPIHadoopFile(
            hdfs + "/pairs", format, Text.class, IntWritable.class, sc.hadoopConfiguration());
    assertEquals(NUMBERS, pairs.values().map(IntWritable::get).collect());

    numbers(3).saveAsObjectFile(hdfs + "/objects");
    assertEquals(NUMBERS, sc.objectFile(hdfs + "/objects").collect());
  }

  @Test
  void aRetriedTaskWritesOnceAndAFailedJobNotAtAll() throws IOException {
    numbers(2)
        .filter(n -> n != 5000 || 1 / TaskContext.get().attemptNumber() == 1)
        .saveAsTextFile(hdfs + "/retried");
    assertEquals(NUMBERS, sc.textFile(hdfs + "/retried").map(Integer::parseInt).collect());

    assertThrows(
        SparkException.class,
        () -> numbers(2).map(n -> 1 / (n - 19_999)).saveAsTextFile(hdfs + "/failed"));
    assertTrue(List.of("_temporary").containsAll(names("/failed")));
  }

  @Test
  void aCheckpointKeepsItsPartitionsAndEndsTheLineage() {
    sc.setCheckpointDir(hdfs + "/checkpoints");
    var calls = sc.sc().longAccumulator();
    JavaRDD<Integer> rows =
        numbers(3)
            .filter(
                n -> {
                  calls.add(1);
                  return n > 10_000;
                });
    rows.checkpoint();
    List<List<Integer>> partitions = rows.glom().collect();
    calls.reset();
    assertEquals(partitions, rows.glom().collect());
    assertEquals(0, calls.sum());
    assertEquals(partitions, sc.checkpointFile(rows.getCheckpointFile().get()).glom().collect());
  }

  @Test
  void aTruncatedArchiveIsNamed() throws IOException {
    numbers(1).saveAsTextFile(hdfs + "/whole", GzipCodec.class);
    FileSystem files = cluster.getFileSystem();
    try (var in = files.open(new Path("/whole/part-00000.gz"));
        var out = files.create(new Path("/cut.gz"))) {
      out.write(in.readNBytes(5000));
    }
    for (var rows :
        List.of(sc.textFile(hdfs + "/cut.gz"), sc.wholeTextFiles(hdfs + "/cut.gz").values())) {
      String message = assertThrows(SparkException.class, rows::count).getMessage();
      assertTrue(message.contains("/cut.gz"), message);
    }
  }

  private JavaRDD<Integer> numbers(int partitions) {
    return sc.parallelize(NUMBERS, partitions);
  }

  private static List<String> names(String directory) throws IOException {
    return Stream.of(cluster.getFileSystem().listStatus(new Path(directory)))
        .map(file -> file.getPath().getName())
        .toList();
  }
}
