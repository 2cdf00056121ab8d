package dev.chert.functions;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.FormatSchema;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import com.google.gson.Gson;
import com.google.gson.JsonParser;
import dev.chert.lowering.IdentityTests;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.builder.EqualsBuilder;
import org.apache.commons.lang3.builder.HashCodeBuilder;
import org.apache.commons.lang3.builder.ToStringBuilder;
import org.apache.commons.lang3.time.FastDateFormat;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.example.library.Keepers;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

@SuppressWarnings({"ReferenceEquality", "BoxedPrimitiveEquality"}) // That is the subject.
class IdentityTestsTest {
  @TempDir Path classes;

  record Point(int x) implements Serializable {}

  record Marked(int x) {
    static final Marked BAD = new Marked(-1);
  }

  static final class Bean {
    int x;

    @Override
    public boolean equals(Object other) {
      return this == other || (other instanceof Bean bean && x == bean.x);
    }

    @Override
    public int hashCode() {
      return x;
    }
  }

  @Test
  void findsComparisonsThatCopiesWouldChange() {
    assertTrue(isFound((String a, String b) -> a == b));
    assertTrue(isFound((String[] a, Integer i) -> a[i] != "x"));
    assertTrue(isFound((Integer a, Integer b) -> a == b));
    assertTrue(isFound((Point a, Point b) -> a == b));
    assertTrue(isFound((LocalDate a, LocalDate b) -> a == b));
    assertTrue(isFound((Tuple2<String, String> a, Integer b) -> a._1() == a._2()));
    assertTrue(isFound((String a, Boolean b) -> (b ? null : a) == "x"));
    assertTrue(isFound((String a, String b) -> List.of(a).stream().anyMatch(each -> each == b)));
    assertTrue(isFound((String a, String b) -> System.identityHashCode(a)));
    assertTrue(isFound((String a, String b) -> Sets.newIdentityHashSet().add(a)));
    assertTrue(isFound((String a, String b) -> a == b ? 2 : a.equals(b) ? 1 : 0));
    assertTrue(isFound((String a, String b) -> a == b || a.equals("x")));
    assertTrue(isFound((String a, String b) -> a == "x" || a.equals("y")));
    assertTrue(isFound((String a, String b) -> a == b ? false : a.equals(b)));
    assertTrue(isFound((String a, String b) -> a == b || (a.isEmpty() && a.equals(b))));
    assertTrue(isFound((String a, String b) -> a == b ? 1 : a.compareTo(b)));
    assertTrue(isFound((String a, String b) -> a == b ? 0 : Integer.signum(a.compareTo(b)) + 1));
    assertTrue(isFound((String a, String b) -> a == null || b.isEmpty() ? a == b : false));
  }

  @Test
  void findsThoseThatTheJdkOrALibraryMakes() {
    assertTrue(isFound((AtomicReference<String> last, String b) -> last.compareAndSet("", b)));
    assertTrue(isFound((AtomicReferenceArray<Long> all, Long b) -> all.compareAndSet(0, b, null)));
    assertTrue(isFound((String a, String b) -> succeeds(() -> assertSame(a, b))));
  }

  @Test
  void followsWhatALibraryKeeps() {
    assertTrue(isFound((String a, String b) -> new Keepers.Two(a, b).areOne()));
    assertTrue(isFound((String a, String b) -> new Keepers.Log().add(a).add(b).endsAsItBegan()));
    assertTrue(isFound((String a, String b) -> Keepers.newRepeatFilter().test(a)));
    assertTrue(
        isFound(
            (String a, String b) -> {
              Keepers.Ring ring = new Keepers.Ring();
              Consumer<Object> sink = ring;
              sink.accept(a);
              return ring.isStuck();
            }));
    assertFalse(isFound((String a, String b) -> new Keepers.Two(a, b).first()));
    assertFalse(isFound((String a, String b) -> new Keepers.Log().add(a).size()));
  }

  @Test
  void passesOverLibrariesThatKeepValuesAndCompareThemProperly() {
    assertFalse(isFound((String a, String b) -> Pair.of(a, b).equals(Pair.of(b, a))));
    assertFalse(isFound((String a, String b) -> ImmutableList.of(a, b).indexOf(a)));
    assertFalse(isFound((String a, String b) -> ImmutableMap.of(a, b).containsKey(a)));
    assertFalse(isFound((String a, String b) -> ImmutableSet.of(a, b).contains(a)));
    assertFalse(isFound((String a, String b) -> HashMultiset.create().add(a)));
    assertFalse(isFound((String a, String b) -> ArrayListMultimap.create().put(a, b)));
    assertFalse(isFound((String a, String b) -> Joiner.on(a).skipNulls().join(a, b)));
    assertFalse(isFound((String a, String b) -> new ToStringBuilder(a).append(a, b).toString()));
    assertFalse(isFound((String a, String b) -> HashCodeBuilder.reflectionHashCode(a)));
    assertFalse(isFound((String a, String b) -> FastDateFormat.getInstance(a).parse(b)));
    assertFalse(isFound((String a, String b) -> LoggerFactory.getLogger(a).isDebugEnabled()));
    assertFalse(isFound((String a, String b) -> new Gson().fromJson(a, Point.class)));
    assertFalse(
        isFound((String a, String b) -> JsonParser.parseString(a).getAsJsonObject().get(b)));
    assertFalse(isFound((ObjectMapper json, Point b) -> json.writeValueAsString(b)));
    assertFalse(
        isFound(
            (ObjectMapper json, String b) ->
                json.readValue(b, new TypeReference<List<Point>>() {})));
    assertFalse(isFound((ObjectMapper json, String b) -> json.readerFor(Point.class).readValue(b)));
    assertFalse(
        isFound((ObjectMapper json, String b) -> json.createObjectNode().put(b, b).toString()));
  }

  @Test
  void readsAllOfALargeProgram() throws Exception {
    int methods = 6000;
    ClassWriter chain = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    String name = "dev/chert/functions/Chain";
    chain.visit(Opcodes.V17, 0, name, null, "java/lang/Object", null);
    String descriptor = "(Ljava/lang/String;Ljava/lang/String;)V";
    for (int i = 0; i < methods; i++) {
      MethodVisitor link = chain.visitMethod(Opcodes.ACC_STATIC, "m" + i, descriptor, null, null);
      link.visitVarInsn(Opcodes.ALOAD, 0);
      link.visitVarInsn(Opcodes.ALOAD, 1);
      if (i + 1 < methods) {
        link.visitMethodInsn(Opcodes.INVOKESTATIC, name, "m" + (i + 1), descriptor, false);
      } else {
        Label end = new Label();
        link.visitJumpInsn(Opcodes.IF_ACMPEQ, end);
        link.visitLabel(end);
      }
      link.visitInsn(Opcodes.RETURN);
      link.visitMaxs(0, 0);
    }
    Path file = classes.resolve(name + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, chain.toByteArray());
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      assertTrue(IdentityTests.from(loader.loadClass(name.replace('/', '.'))).isPresent());
    }
  }

  @Test
  void passesOverTheOthers() {
    assertFalse(isFound((String a, String b) -> a == null || Objects.equals(a, b)));
    assertFalse(isFound((String a, String b) -> a == b || (a != null && a.equals(b))));
    assertFalse(isFound((String a, String b) -> a != b && (a == null || !a.equals(b))));
    assertFalse(isFound((String a, String b) -> a == "x" || a.equals("x")));
    assertFalse(isFound((String a, String b) -> areEqual(a, b)));
    assertFalse(isFound((Integer a, Integer b) -> a == b.intValue()));
    assertFalse(isFound((Object a, String b) -> a == DayOfWeek.MONDAY));
    assertFalse(isFound((Object a, Object b) -> a.getClass() == b.getClass()));
    assertFalse(isFound((int[] a, int[] b) -> a == b));
    assertFalse(isFound((Bean a, Bean b) -> a != b && a.equals(new Bean())));
    assertFalse(isFound((Marked a, String b) -> a == Marked.BAD));
    assertFalse(isFound((String a, String b) -> a == b ? 0 : a == null ? -1 : a.compareTo(b)));
    assertFalse(isFound((String a, String b) -> a == null || b == null ? a == b : a.contains(b)));
    assertFalse(isFound((AtomicReference<String> once, String b) -> once.compareAndSet(null, b)));
    assertFalse(isFound((AtomicReference<String> s, String b) -> s.compareAndSet(s.get(), b)));
    assertFalse(isFound((String a, String b) -> new EqualsBuilder().append(a, b).isEquals()));
    assertFalse(isFound((String a, String b) -> ObjectUtils.compare(a, b)));
    assertFalse(isFound((String a, String b) -> new Gson().toJson(a)));
    assertFalse(isFound((String a, String b) -> new ObjectMapper().readTree(a).path(b)));
    assertFalse(isFound((ObjectMapper json, String b) -> json.readValue(b, Point.class)));
    assertFalse(isFound((ObjectReader json, FormatSchema columns) -> json.with(columns)));
    assertFalse(isFound((String a, String b) -> BooleanUtils.toBoolean(a)));
    Splitter library = Splitter.on(',');
    assertFalse(isFound((String a, String b) -> library.omitEmptyStrings().splitToList(a)));
  }

  @Test
  void aCacheThatWasFilledBeforeTheCodeWasLoadedIsRefusedUntilItIsFilledAgain() throws Exception {
    Function<String, Boolean> late = label -> label == "even";
    Class<?> shell = Class.forName(IdentityTestsTest.class.getName() + "$Shell");
    shell.getDeclaredMethod("run", Function.class).invoke(null, late);
  }

  /** Called by reflection, so that its caller is no part of the program. */
  static final class Shell {
    static void run(Function<String, Boolean> late) {
      try (JavaSparkContext sc = new JavaSparkContext("local[1]", "identity")) {
        JavaRDD<String> labels =
            sc.parallelize(IntStream.range(0, 10).boxed().toList())
                .map(n -> n % 2 == 0 ? "even" : "odd")
                .cache();
        labels.count();
        var refusal = assertThrows(SparkException.class, () -> labels.filter(late).count());
        assertTrue(
            refusal.getMessage().matches("(?s).*IdentityTestsTest.java:\\d+ compares objects.*"),
            refusal::getMessage);
        labels.unpersist().cache().count();
        assertEquals(5, labels.filter(late).count());
      }
    }
  }

  private static boolean areEqual(@Nullable String a, @Nullable String b) {
    if (a == b) {
      return true;
    } else if (a == null || b == null) {
      return false;
    }
    return a.equals(b);
  }

  private static boolean succeeds(Runnable check) {
    check.run();
    return true;
  }

  private static <A, B> boolean isFound(Function2<A, B, Object> function) {
    return IdentityTests.from(List.of(function), Set.of()).place() != null;
  }
}
