package dev.chert.facade.serial;

import dev.chert.facade.Failures;
import dev.chert.runtime.operator.RowSerializer;
import java.util.Objects;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.Serializer;

/** Chooses the serializer for rows. */
public final class Serializers {
  private Serializers() {}

  public static RowSerializer configured(SparkConf conf) {
    String name = conf.get("spark.serializer", JavaSerializer.class.getName());
    if (name.equals(JavaSerializer.class.getName())) {
      return new JavaRowSerializer();
    }
    Class<?> type = Failures.call(() -> load(name));
    if (!KryoSerializer.class.isAssignableFrom(type)) {
      throw Failures.sparkException(
          "spark.serializer must be JavaSerializer, KryoSerializer or a subclass of KryoSerializer, not "
              + name);
    }
    return new KryoRowSerializer(
        (KryoSerializer)
            Failures.call(() -> type.getConstructor(SparkConf.class).newInstance(conf)));
  }

  /** One that a program gives to an operator. */
  public static RowSerializer of(Serializer given) {
    if (given instanceof KryoSerializer kryo) {
      return new KryoRowSerializer(kryo);
    } else if (given instanceof JavaSerializer) {
      return new JavaRowSerializer();
    }
    throw Failures.sparkException(
        "A serializer must be a JavaSerializer or a KryoSerializer, not "
            + given.getClass().getName());
  }

  /** Finds one of the program's classes, whose loader may be below Chert's. */
  public static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, false, programLoader());
  }

  public static ClassLoader programLoader() {
    return Objects.requireNonNullElse(
        Thread.currentThread().getContextClassLoader(), Serializers.class.getClassLoader());
  }
}
