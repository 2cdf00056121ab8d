package dev.chert.lowering;

import dev.chert.lowering.shape.Shape;
import dev.chert.vector.program.CompiledProgram;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Functions as one compiled program.
 *
 * @param output the shape of the rows emitted, or of a fold's state
 * @param kernelCalls how many the program has, as a rough measure of its work
 * @param descriptions what each function became, for explaining
 * @param sharesState whether it reads or adds to something that other code of the task could change
 *     or read. Running it ahead of such code could then be seen.
 * @param hasEffects whether a usual row adds to such a thing, as to an accumulator
 * @param mayActOnReplay whether an unusual row can do more than throw, such as log
 * @param changesInput whether it writes to the objects that it is given
 * @param passesOnInput whether its result may hold a mutable object that it was given
 */
public record LoweredCode(
    CompiledProgram program,
    Shape output,
    long kernelCalls,
    List<Supplier<String>> descriptions,
    boolean sharesState,
    boolean hasEffects,
    boolean mayActOnReplay,
    boolean changesInput,
    boolean passesOnInput,
    BooleanSupplier fieldsAreAsRead) {

  /** Whether it could be noticed that other code of the user's has run ahead of it. */
  public boolean dependsOnTiming() {
    return sharesState || mayActOnReplay;
  }

  /** A replay can do anything. */
  public boolean mayChangeInput() {
    return changesInput || mayActOnReplay;
  }

  /** Whether a mutable field has changed since its value was built into the program. */
  public boolean isStale() {
    return sharesState && !fieldsAreAsRead.getAsBoolean();
  }
}
