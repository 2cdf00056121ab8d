package org.apache.spark.serializer;

import com.esotericsoftware.kryo.Kryo;

/** Configures each Kryo instance. Name the class in {@code spark.kryo.registrator}. */
public interface KryoRegistrator {
  void registerClasses(Kryo kryo);
}
