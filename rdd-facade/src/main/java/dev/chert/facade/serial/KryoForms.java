package dev.chert.facade.serial;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import dev.chert.lowering.bytecode.Authors;
import dev.chert.lowering.shape.KnownClasses;
import dev.chert.lowering.shape.Layout;
import java.lang.reflect.Modifier;
import java.util.stream.Stream;
import org.apache.spark.serializer.KryoSerializer;
import org.jspecify.annotations.Nullable;

/** Finds the program's classes that have a Kryo form of their own, which columns would skip. */
final class KryoForms implements KnownClasses {
  private final KryoSerializer factory;

  /** It never writes, so a field has a serializer only if the program gave it one. */
  private @Nullable Kryo kryo;

  KryoForms(KryoSerializer factory) {
    this.factory = factory;
  }

  @Override
  public boolean staysObject(Class<?> type) {
    if (!Authors.isUsers(type)) {
      return false;
    }
    try {
      return !isFieldForField(type, serializerOf(type));
    } catch (Exception failsAgainIfARowIsWritten) {
      return true;
    }
  }

  private synchronized Serializer<?> serializerOf(Class<?> type) {
    kryo = kryo == null ? factory.newKryo() : kryo;
    Registration registered = kryo.getClassResolver().getRegistration(type);
    return registered != null ? registered.getSerializer() : kryo.getDefaultSerializer(type);
  }

  private static boolean isFieldForField(Class<?> type, Serializer<?> serializer) {
    if (serializer.getClass() != FieldSerializer.class) {
      return serializer instanceof ShellSerializer
          || serializer instanceof RecordSerializer
          || serializer instanceof ScalaObjectSerializer;
    }
    return Stream.of(((FieldSerializer<?>) serializer).getFields())
            .filter(field -> field.getSerializer() == null)
            .count()
        == Layout.fieldsOf(type).stream()
            .filter(field -> !Modifier.isTransient(field.getModifiers()))
            .count();
  }
}
