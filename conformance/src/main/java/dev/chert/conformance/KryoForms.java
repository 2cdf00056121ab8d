package dev.chert.conformance;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import java.io.Serializable;
import java.util.List;
import java.util.Vector;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.serializer.KryoRegistrator;

/** Serializable classes that Kryo does not write field for field. It is its own registrator. */
public final class KryoForms implements KryoRegistrator {
  private static class Reading implements Serializable {
    int value;
    int cached = -1;

    Reading of(int number) {
      value = number;
      cached = number;
      return this;
    }

    @Override
    public String toString() {
      return value + "/" + cached;
    }
  }

  static final class WritesItself extends Reading implements KryoSerializable {
    public WritesItself() {}

    @Override
    public void write(Kryo kryo, Output output) {
      output.writeInt(value);
    }

    @Override
    public void read(Kryo kryo, Input input) {
      value = input.readInt();
    }
  }

  private static final class Registered extends Reading {}

  private static final class LosesAField extends Reading {}

  private static final class Parent implements Serializable {
    @SuppressWarnings("JdkObsolete") // It is the class under test.
    private final List<Object> children = new Vector<>();
  }

  @Override
  public void registerClasses(Kryo kryo) {
    kryo.register(
        Registered.class,
        new Serializer<Reading>() {
          @Override
          public void write(Kryo unused, Output output, Reading reading) {
            output.writeByte(reading.value);
          }

          @Override
          public Reading read(Kryo unused, Input input, Class<Reading> type) {
            return new Registered().of(input.readByte());
          }
        });
    var fields = new FieldSerializer<>(kryo, LosesAField.class);
    fields.removeField("cached");
    kryo.register(LosesAField.class, fields);
  }

  static void run(JavaSparkContext sc) {
    JavaRDD<Integer> numbers = Rows.range(sc, 300, 1).repartition(1);
    List<Function<Integer, Reading>> kinds =
        List.of(
            n -> new WritesItself().of(n),
            n -> new Registered().of(n),
            n -> new LosesAField().of(n),
            n -> new Reading().of(n));
    for (Function<Integer, Reading> kind : kinds) {
      Show.value("collected", () -> numbers.map(kind).collect());
      Show.value(
          "shuffled", () -> numbers.map(kind).repartition(1).map(Object::toString).collect());
    }
    Show.value(
        "a list that holds itself",
        () ->
            numbers
                .map(
                    n -> {
                      Parent parent = new Parent();
                      parent.children.add(parent);
                      return parent.children;
                    })
                .repartition(1)
                .map(
                    list -> {
                      // Not by ==, which would have the whole suite cache its rows as objects.
                      ((Parent) list.get(0)).children.add("seen through the list too");
                      return list.size();
                    })
                .first());
  }
}
