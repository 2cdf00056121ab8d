package dev.chert.facade.serial;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.serializers.ClosureSerializer;
import dev.chert.facade.dialect.Group;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.objenesis.strategy.StdInstantiatorStrategy;
import scala.Tuple2;

/**
 * A Kryo that needs no JVM flags. Kryo 4 cannot reach the fields of the JDK's classes, records or
 * lambdas, and breaks Scala's singletons, so those serialize themselves.
 */
public final class SelfContainedKryo extends Kryo {
  /** The JDK's classes that Kryo rebuilds with nothing lost. */
  private static final Set<Class<?>> PLAIN =
      Set.of(
          ArrayList.class,
          LinkedList.class,
          ArrayDeque.class,
          HashSet.class,
          LinkedHashSet.class,
          TreeSet.class,
          HashMap.class,
          TreeMap.class,
          BigInteger.class,
          BigDecimal.class,
          Date.class);

  public SelfContainedKryo() {
    setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    register(ClosureSerializer.Closure.class, new ShellSerializer());
    register(Tuple2.class);
  }

  @Override
  @SuppressWarnings("rawtypes") // Kryo's signature.
  public Serializer<?> getDefaultSerializer(Class type) {
    return isOpaque(type) ? new ShellSerializer() : super.getDefaultSerializer(type);
  }

  @Override
  @SuppressWarnings("rawtypes") // Kryo's signature.
  protected boolean isClosure(Class type) {
    return type.isHidden();
  }

  static boolean isOpaque(Class<?> type) {
    boolean library =
        type.getModule().isNamed()
            || (type.getName().startsWith("scala.") && !type.getName().startsWith("scala.Tuple"));
    return (library || type == Group.class || type.isRecord() || type.isHidden())
        && Serializable.class.isAssignableFrom(type)
        && !type.isArray()
        && !Enum.class.isAssignableFrom(type)
        && !PLAIN.contains(type);
  }
}
