package dev.chert.functions;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chert.facade.dialect.SparkRows;
import dev.chert.functions.Generator.Case;
import dev.chert.functions.Generator.Kind;
import dev.chert.functions.Hostile.Flavor;
import dev.chert.lowering.Fold;
import dev.chert.lowering.Lowerer;
import dev.chert.lowering.Order;
import dev.chert.lowering.RowFunction;
import dev.chert.lowering.Step;
import dev.chert.lowering.Unchecked;
import dev.chert.lowering.shape.Shapes;
import dev.chert.runtime.operator.Execution;
import dev.chert.runtime.operator.MapOutput;
import dev.chert.runtime.operator.Operator;
import dev.chert.runtime.operator.Operators;
import dev.chert.runtime.operator.Partitioning;
import dev.chert.runtime.operator.TaskScope;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/**
 * Generates functions, compiles them, and compares lowered with called. {@code -Dfuzz.batches} and
 * {@code -Dfuzz.seed} give a longer run or another one. Batch n of seed s is batch 0 of seed s + n.
 * {@code -Dfuzz.explain=true} prints each function and what became of it.
 */
class FuzzTest {
  private static final int SUBJECTS_PER_BATCH = 100;
  private static final int ROWS_PER_RUN = 25;

  /** Before 9 javac concatenates with a StringBuilder; before 11 it writes accessor methods. */
  private static final List<Integer> RELEASES =
      List.of(8, Runtime.version().feature(), 11, 17, Math.min(21, Runtime.version().feature()));

  private static final class Tally {
    long subjects;
    long lowered;
    long loweredRows;
    long replayedRows;
  }

  @TempDir private Path directory;
  private final Map<Kind, Tally> tallies = new EnumMap<>(Kind.class);
  private final List<String> failures = new ArrayList<>();

  @Test
  void loweredFunctionsDoWhatCalledOnesDo() throws Exception {
    long seed = Long.getLong("fuzz.seed", 0);
    Locale locale = Locale.getDefault();
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    for (long batch = seed; batch < seed + Integer.getInteger("fuzz.batches", 5); batch++) {
      try {
        runBatch(batch);
      } finally {
        Locale.setDefault(locale);
        Thread.currentThread().setContextClassLoader(loader);
      }
    }
    tallies.forEach(
        (kind, tally) ->
            System.out.printf(
                "%s: %d subjects, %d lowered; of their %d rows, %d replayed%n",
                kind, tally.subjects, tally.lowered, tally.loweredRows, tally.replayedRows));
    assertEquals(0, failures.size(), () -> String.join("\n\n", failures));
    for (Kind kind : List.of(Kind.STEPS, Kind.FOLD)) {
      Tally tally = tallies.get(kind);
      assertTrue(2 * tally.lowered > tally.subjects, "Most functions have to lower");
      assertTrue(2 * tally.replayedRows < tally.loweredRows, "Most rows must not be replayed");
    }
    for (Kind kind : List.of(Kind.ORDER, Kind.KEY, Kind.PARTITION)) {
      // Many are no order or equality on fields, on purpose; one odd row stops a whole partition.
      assertTrue(5 * tallies.get(kind).lowered > tallies.get(kind).subjects, kind::name);
    }
  }

  private void runBatch(long batch) throws IOException, ReflectiveOperationException {
    SplittableRandom seeds = new SplittableRandom(batch);
    int release = RELEASES.get(Math.floorMod(batch, RELEASES.size()));
    List<Case> cases = new ArrayList<>();
    while (cases.size() < SUBJECTS_PER_BATCH) {
      cases.add(new Generator(seeds.nextLong(), release).write("Case" + cases.size()));
    }
    try (URLClassLoader loader = compile(cases, release, directory.resolve("batch" + batch));
        Execution lowering = Trial.execution(true, batch % 3 == 0 ? 3 : 2048);
        Execution calling = Trial.execution(false, 2048)) {
      Thread.currentThread().setContextClassLoader(loader);
      Locale.setDefault(batch % 4 == 3 ? Locale.forLanguageTag("tr") : Locale.US);
      for (Case each : cases) {
        try {
          compare(
              each, loader.loadClass("Batch$" + each.name()), seeds.nextLong(), lowering, calling);
        } catch (AssertionError e) {
          e.printStackTrace();
          failures.add("Seed %d, release %d: %s%n%s".formatted(batch, release, e, each.source()));
        }
      }
    }
  }

  private void compare(Case each, Class<?> type, long seed, Execution lowering, Execution calling)
      throws ReflectiveOperationException {
    List<Flavor> all =
        seed % 2 == 0
            ? List.of(Flavor.values())
            : List.of(Flavor.NULLS, Flavor.PLAIN, Flavor.SUBCLASSES, Flavor.LONE_SURROGATES);
    // An exception ends a fold or a sort, and rows of a second shape make objects of all.
    List<List<Flavor>> tasks =
        each.kind() == Kind.STEPS
            ? List.of(all)
            : List.of(all.subList(0, 1), all.subList(1, 2), List.of(Flavor.PLAIN, all.get(2)));
    Tally tally = tallies.computeIfAbsent(each.kind(), kind -> new Tally());
    boolean hasLowered = false;
    for (List<Flavor> flavors : tasks) {
      long rows = seed + tasks.indexOf(flavors);
      Trial lowered = run(each, type, flavors, rows, lowering, true);
      lowered.assertSameAs(run(each, type, flavors, rows, calling, false));
      if (each.kind() == Kind.KEY ? isEqualByColumns(each, type) : lowered.lowered()) {
        hasLowered = true;
        tally.loweredRows += (long) flavors.size() * ROWS_PER_RUN;
        tally.replayedRows += lowered.replayedRows;
      }
      if (Boolean.getBoolean("fuzz.explain")) {
        long thrown = lowered.events.stream().filter(event -> event.startsWith("throws")).count();
        System.out.printf(
            "%s: %d replayed, %d threw%n%s%n%s%n",
            each.kind(),
            lowered.replayedRows,
            thrown,
            String.join("\n", lowered.outcomes),
            each.source());
      }
    }
    tally.subjects++;
    tally.lowered += hasLowered ? 1 : 0;
  }

  private static Trial run(
      Case each,
      Class<?> type,
      List<Flavor> flavors,
      long seed,
      Execution execution,
      boolean lowers)
      throws ReflectiveOperationException {
    Subject subject = (Subject) type.getConstructor().newInstance();
    Object[] functions = subject.functions();
    Kind kind = each.kind();
    List<List<Object>> runs = new ArrayList<>();
    for (Flavor flavor : flavors) {
      boolean isTame = (kind == Kind.ORDER || kind == Kind.KEY) && seed % 2 == 0;
      Hostile values = new Hostile(seed + 7L * runs.size(), flavor, isTame);
      List<Object> run = new ArrayList<>();
      for (int i = 0; i < ROWS_PER_RUN; i++) {
        Object row = values.row(each.input());
        run.add(
            switch (kind) {
              case STEPS, PARTITION -> row;
              case FOLD -> new Tuple2<>(i % 6, row);
              case ORDER -> new Tuple2<>(row, i);
              case KEY -> new Tuple2<>(keyOf(functions[0], row), i);
            });
      }
      runs.add(run);
    }
    Trial.Work work =
        (scope, input) ->
            switch (kind) {
              case STEPS ->
                  Operators.steps(
                      scope, input, Stream.of(functions).map(Step.class::cast).toList());
              case FOLD -> fold(scope, input, (Fold) functions[0], seed % 2 == 0);
              case ORDER -> Operators.sortByKey(scope, input, (Order) functions[0]);
              case KEY -> Operators.groupByKey(scope, input);
              case PARTITION ->
                  Operators.partition(scope, input, "partition", (RowFunction) functions[0]);
            };
    return Trial.of(execution, runs, lowers, work, kind == Kind.STEPS, subject::state);
  }

  private static Operator fold(TaskScope scope, Operator input, Fold fold, boolean shuffles) {
    if (!shuffles || fold.zero() != null || fold.create() != null) {
      return Operators.aggregate(scope, input, fold);
    }
    MapOutput combined = Operators.combine(scope, input, fold, Partitioning.hash(1));
    scope.closeWithTask(combined);
    return Operators.merge(scope, List.of(combined, combined), 0, fold);
  }

  /** Explain says nothing of keys. */
  private static boolean isEqualByColumns(Case each, Class<?> type)
      throws ReflectiveOperationException {
    Object function = ((Subject) type.getConstructor().newInstance()).functions()[0];
    Object key = keyOf(function, new Hostile(0, Flavor.PLAIN, true).row(each.input()));
    Lowerer lowerer = new Lowerer(new SparkRows());
    return lowerer.isEqualByColumns(lowerer.shapes().of(key, Shapes.Mode.COPIED), true);
  }

  private static Object keyOf(Object function, Object row) {
    try {
      return ((RowFunction) function).apply(row);
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }

  private static URLClassLoader compile(List<Case> cases, int release, Path classes)
      throws IOException {
    Path source = Files.createDirectories(classes).resolve("Batch.java");
    Files.writeString(
        source,
        cases.stream()
            .map(Case::source)
            .collect(Collectors.joining("", Generator.IMPORTS + "public class Batch {\n", "}")));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                errors,
                errors,
                "--release=" + release,
                "--class-path=" + System.getProperty("java.class.path"),
                "-proc:none",
                "-nowarn",
                "-encoding",
                "UTF-8",
                source.toString());
    assertEquals(0, status, () -> errors.toString(StandardCharsets.UTF_8));
    return new URLClassLoader(new URL[] {classes.toUri().toURL()}, FuzzTest.class.getClassLoader());
  }
}
