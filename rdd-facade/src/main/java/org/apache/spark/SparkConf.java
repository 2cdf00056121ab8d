package org.apache.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Settings as keys and values. Any key is accepted; those that mean nothing here are ignored. */
public class SparkConf implements ReadOnlySparkConf, Cloneable, Serializable {
  private static final long serialVersionUID = 1L;
  private static final String EXECUTOR_ENV = "spark.executorEnv.";

  private final ConcurrentHashMap<String, String> settings = new ConcurrentHashMap<>();

  /** Starts from the system properties whose names begin with "spark.". */
  public SparkConf() {
    this(true);
  }

  public SparkConf(boolean loadDefaults) {
    if (loadDefaults) {
      for (String key : System.getProperties().stringPropertyNames()) {
        if (key.startsWith("spark.")) {
          settings.put(key, System.getProperty(key));
        }
      }
    }
  }

  public SparkConf set(String key, String value) {
    settings.put(
        Objects.requireNonNull(key, "null key"),
        Objects.requireNonNull(value, "null value for " + key));
    return this;
  }

  public SparkConf setIfMissing(String key, String value) {
    settings.putIfAbsent(key, value);
    return this;
  }

  public SparkConf setAll(scala.collection.Iterable<Tuple2<String, String>> all) {
    CollectionConverters.asJava(all).forEach(setting -> set(setting._1(), setting._2()));
    return this;
  }

  public SparkConf remove(String key) {
    settings.remove(key);
    return this;
  }

  public SparkConf setMaster(String master) {
    return set("spark.master", master);
  }

  public SparkConf setAppName(String name) {
    return set("spark.app.name", name);
  }

  public SparkConf setSparkHome(String home) {
    return set("spark.home", home);
  }

  public SparkConf setJars(@Nullable String[] jars) {
    return set(
        "spark.jars",
        Arrays.stream(jars).filter(Objects::nonNull).collect(Collectors.joining(",")));
  }

  public SparkConf setJars(Seq<String> jars) {
    return setJars(CollectionConverters.asJava(jars).toArray(String[]::new));
  }

  public SparkConf setExecutorEnv(String variable, String value) {
    return set(EXECUTOR_ENV + variable, value);
  }

  public SparkConf setExecutorEnv(Tuple2<String, String>[] variables) {
    for (Tuple2<String, String> variable : variables) {
      setExecutorEnv(variable._1(), variable._2());
    }
    return this;
  }

  public SparkConf setExecutorEnv(Seq<Tuple2<String, String>> variables) {
    CollectionConverters.asJava(variables).forEach(each -> setExecutorEnv(each._1(), each._2()));
    return this;
  }

  /** Registers the classes with Kryo, and makes Kryo the serializer. */
  public SparkConf registerKryoClasses(Class<?>[] classes) {
    String key = "spark.kryo.classesToRegister";
    Set<String> names = new LinkedHashSet<>(Arrays.asList(get(key, "").split("\\s*,\\s*")));
    names.remove("");
    Arrays.stream(classes).map(Class::getName).forEach(names::add);
    return set(key, String.join(",", names))
        .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
  }

  @Override
  public boolean contains(String key) {
    return settings.containsKey(key);
  }

  @Override
  public String get(String key) {
    String value = settings.get(key); // Not through an Option, which loads Scala's classes.
    return value != null ? value : ReadOnlySparkConf.super.get(key);
  }

  @Override
  public Option<String> getOption(String key) {
    return Option.apply(settings.get(key));
  }

  @Override
  public Map<String, String> getAllAsJavaMap() {
    return new TreeMap<>(settings);
  }

  @Override
  public Tuple2<String, String>[] getAll() {
    return getAllWithPrefix("");
  }

  /** Returns the settings whose keys start with {@code prefix}, without it. */
  @SuppressWarnings("unchecked") // Java has no generic arrays.
  public Tuple2<String, String>[] getAllWithPrefix(String prefix) {
    return (Tuple2<String, String>[])
        settings.entrySet().stream()
            .filter(each -> each.getKey().startsWith(prefix))
            .map(each -> new Tuple2<>(each.getKey().substring(prefix.length()), each.getValue()))
            .toArray(Tuple2<?, ?>[]::new);
  }

  public Seq<Tuple2<String, String>> getExecutorEnv() {
    return CollectionConverters.asScala(Arrays.asList(getAllWithPrefix(EXECUTOR_ENV))).toList();
  }

  public String getAppId() {
    return get("spark.app.id");
  }

  @Override
  public SparkConf clone() {
    SparkConf copy = new SparkConf(false);
    copy.settings.putAll(settings);
    return copy;
  }

  /** Lists the settings, one a line, with the values of secrets hidden. */
  public String toDebugString() {
    String secret = "(?is).*(secret|password|token|access[.]?key).*";
    return getAllAsJavaMap().entrySet().stream()
        .map(
            each ->
                each.toString().matches(secret)
                    ? each.getKey() + "=*********(redacted)"
                    : each.toString())
        .collect(Collectors.joining("\n"));
  }
}
