package dev.chert.runtime.operator;

import dev.chert.lowering.Lowerer;
import dev.chert.lowering.LoweringCache;
import dev.chert.memory.Budget;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all tasks of one context share. Thread-safe. */
public final class Execution implements AutoCloseable {
  private final Tuning tuning;
  private final Tuning withoutLowering;
  private final Budget budget;
  private final Storage storage;
  private final RowModel model;
  private final Lowerer lowerer;
  private final LoweringCache lowered;
  private final SpareCores spareCores;

  /** At most {@code threads} tasks run at once. The scratch directory is asked for at a spill. */
  public Execution(
      Map<String, String> settings, RowModel model, int threads, Supplier<Path> scratch) {
    this.tuning = Tuning.of(settings, threads);
    this.storage = new Storage(scratch, tuning.encryptsSpills(), faultAt(tuning.failAt()));
    this.withoutLowering = tuning.withoutLowering();
    this.budget = new Budget(tuning.budgetBytes(), storage);
    this.model = model;
    this.lowerer = new Lowerer(model);
    this.lowered = new LoweringCache(lowerer);
    this.spareCores = new SpareCores(tuning);
  }

  public Budget budget() {
    return budget;
  }

  public RowModel model() {
    return model;
  }

  /** Where every stage is taken to compare by identity, if a test asks for that. */
  public @Nullable String assumedIdentityTest() {
    return tuning.keepsObjects() ? "spark.chert.test.objects" : null;
  }

  Tuning tuning(IdentityUse use) {
    return use.forbidsColumns() ? withoutLowering : tuning;
  }

  Storage storage() {
    return storage;
  }

  LoweringCache lowered() {
    return lowered;
  }

  SpareCores spareCores() {
    return spareCores;
  }

  Lowerer lowerer() {
    return lowerer;
  }

  @Override
  public void close() {
    spareCores.close();
    budget.close();
  }

  private static Runnable faultAt(long number) {
    AtomicLong events = new AtomicLong();
    return () -> {
      if (number > 0 && events.incrementAndGet() == number) {
        throw new IllegalStateException("The failure that spark.chert.test.failAt asks for");
      }
    };
  }
}
