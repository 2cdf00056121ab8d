package dev.chert.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * A named job.
 *
 * @param kryo whether Spark can run it with Kryo, its faster serializer, which fails on records
 * @param files what it reads in the data directory
 * @param cached whether the timed part starts from a cache of the files' rows
 * @param setUp given a context and the data directory, does the untimed part and returns the rest
 */
public record Benchmark(
    String group,
    String name,
    boolean kryo,
    List<String> files,
    boolean cached,
    BiFunction<JavaSparkContext, Path, Job> setUp) {}
