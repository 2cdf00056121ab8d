package dev.chert.runtime.schedule;

import dev.chert.lowering.IdentityTests;
import dev.chert.lowering.bytecode.Authors;
import dev.chert.runtime.stage.Action;
import dev.chert.runtime.stage.ProgramObjects;
import dev.chert.runtime.stage.Stage;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Looks out for {@link IdentityTests}: in each stage, and in the whole program, since a cache is
 * filled before the stages that will read it are known. Thread-safe.
 */
final class IdentityWatch {
  private static final StackWalker STACK =
      StackWalker.getInstance(
          Set.of(
              StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_REFLECT_FRAMES));

  private final Set<Class<?>> callers = new HashSet<>();
  private final Set<String> authors = ConcurrentHashMap.newKeySet();
  private final Map<Set<Class<?>>, IdentityTests.Finding> byClasses = new ConcurrentHashMap<>();
  private final Executor background;
  private final @Nullable String assumed;
  private CompletableFuture<?> reading = CompletableFuture.completedFuture(null);
  private volatile @Nullable String inProgram;

  IdentityWatch(Executor background, @Nullable String assumed) {
    this.background = background;
    this.assumed = assumed;
  }

  /** Starts to read the code that is calling, and all that it could go on to run. */
  synchronized void meetCallers() {
    List<Class<?>> stack =
        STACK.walk(
            frames ->
                frames
                    .<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                    .takeWhile(type -> type != Method.class)
                    .filter(Authors::isUsers)
                    .toList());
    for (Class<?> caller : stack) {
      // Other authors, and whatever calls by reflection, are a framework that runs the program.
      if (Authors.of(caller).equals(Authors.of(stack.get(0))) && callers.add(caller)) {
        authors.add(Authors.of(caller).orElseThrow());
        reading =
            reading.thenRunAsync(
                () -> IdentityTests.from(caller).ifPresent(place -> inProgram = place), background);
      }
    }
  }

  /** The place of one that the stage could run. */
  @Nullable String inStage(List<Stage.Entry> entries, Action<?> action) {
    if (assumed != null) {
      return assumed;
    }
    ProgramObjects objects = ProgramObjects.of(entries, action);
    IdentityTests.Finding own =
        byClasses.computeIfAbsent(
            Set.copyOf(objects.byClass().keySet()),
            classes -> IdentityTests.from(objects.byClass().values(), authors));
    if (own.place() != null) {
      inProgram = own.place();
      return own.place();
    }
    return own.mayRunMore() || !objects.isWhole() ? inProgram() : null;
  }

  /** The place of one anywhere, once the callers have been read. */
  synchronized @Nullable String inProgram() {
    reading.join();
    return inProgram;
  }
}
