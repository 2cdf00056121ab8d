package org.apache.spark.serializer;

import com.esotericsoftware.kryo.Kryo;
import dev.chert.facade.Failures;
import dev.chert.facade.serial.SelfContainedKryo;
import dev.chert.facade.serial.Serializers;
import java.io.Serializable;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;

/** Kryo, under which rows need not be {@link Serializable}. */
public class KryoSerializer extends Serializer implements Serializable {
  private static final long serialVersionUID = 1L;

  private final boolean tracksReferences;
  private final String[] classes;
  private final String[] registrators;

  public KryoSerializer(SparkConf conf) {
    tracksReferences = conf.getBoolean("spark.kryo.referenceTracking", true);
    classes = names(conf.get("spark.kryo.classesToRegister", ""));
    registrators = names(conf.get("spark.kryo.registrator", ""));
  }

  public Kryo newKryo() {
    Kryo kryo = new SelfContainedKryo();
    kryo.setReferences(tracksReferences);
    try {
      for (String name : classes) {
        kryo.register(Serializers.load(name));
      }
      for (String name : registrators) {
        ((KryoRegistrator) Serializers.load(name).getConstructor().newInstance())
            .registerClasses(kryo);
      }
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw Failures.undeclared(
          new SparkException("Failed to register classes with Kryo: " + e, e));
    }
    return kryo;
  }

  private static String[] names(String list) {
    return list.isBlank() ? new String[0] : list.trim().split("\\s*,[\\s,]*");
  }
}
