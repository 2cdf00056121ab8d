package dev.chert.vector.program;

import java.lang.reflect.Executable;
import java.util.List;

/**
 * What a program does for a row, in order. A row is <em>unusual</em> if a {@link Require} fails or
 * a {@link Call} throws: it then leaves no trace, and the caller deals with it.
 */
public sealed interface Statement {
  /**
   * Calls a public method or constructor of the JDK or the engine. A first parameter of type {@link
   * Frame} is supplied. A second result is {@link Frame#length}. Unless the call is {@code needed},
   * for its effect or because it may throw, it is dropped when nothing reads its results.
   */
  record Call(List<Expr> results, Executable target, List<Expr> arguments, boolean needed)
      implements Statement {}

  record Require(Expr condition) implements Statement {}

  /** Where the body is skipped, the variables that it assigns are zero. */
  record If(Expr condition, List<Statement> body) implements Statement {}

  /**
   * Runs the body with {@code variables} at {@code initial}, then at {@code next} for as long as
   * {@code again} holds. Afterwards every variable is as the last round had it.
   */
  record Loop(
      List<Expr> variables, List<Expr> initial, List<Statement> body, Expr again, List<Expr> next)
      implements Statement {}

  /** Adds a row to the output. */
  record Emit(List<Expr> values) implements Statement {}

  /** Sets the state of the row's group. Nothing after it may fail. */
  record Store(List<Expr> values) implements Statement {}
}
