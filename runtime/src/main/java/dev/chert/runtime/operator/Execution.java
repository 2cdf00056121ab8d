package dev.chert.runtime.operator;

import dev.chert.lowering.Lowerer;
import dev.chert.memory.Budget;
import java.util.Map;

/** What all tasks of one context share. Thread-safe. */
public final class Execution implements AutoCloseable {
  private final Tuning tuning;
  private final Budget budget;
  private final RowModel model;
  private final Lowerer lowerer;

  public Execution(Map<String, String> settings, RowModel model) {
    this.tuning = Tuning.of(settings);
    this.budget = new Budget(tuning.budgetBytes());
    this.model = model;
    this.lowerer = new Lowerer(model);
  }

  public Budget budget() {
    return budget;
  }

  public RowModel model() {
    return model;
  }

  Tuning tuning() {
    return tuning;
  }

  Lowerer lowerer() {
    return lowerer;
  }

  @Override
  public void close() {
    budget.close();
  }
}
