package dev.chert.vector.program;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Drops the calls and loop variables that nothing depends on, and counts what uses the rest. */
final class DeadCode {
  private final Set<Expr> live = new HashSet<>();

  private DeadCode() {}

  static List<Statement> remove(List<Statement> body) {
    DeadCode pass = new DeadCode();
    while (true) {
      int before = pass.live.size();
      List<Statement> kept = pass.keep(body);
      // A loop's variable can make live what an earlier visit dropped.
      if (pass.live.size() == before) {
        return kept;
      }
    }
  }

  /** How often each expression is an operand, of a statement or of another expression. */
  static Map<Expr, Integer> uses(List<Statement> body) {
    Map<Expr, Integer> uses = new LinkedHashMap<>();
    count(body, uses);
    return uses;
  }

  private static void count(List<Statement> body, Map<Expr, Integer> uses) {
    for (Statement statement : body) {
      operands(statement).forEach(operand -> count(operand, uses));
      count(bodyOf(statement), uses);
    }
  }

  private static void count(Expr expr, Map<Expr, Integer> uses) {
    if (uses.merge(expr, 1, Integer::sum) == 1) {
      expr.operands().forEach(operand -> count(operand, uses));
    }
  }

  static List<Statement> bodyOf(Statement statement) {
    if (statement instanceof Statement.If branch) {
      return branch.body();
    }
    return statement instanceof Statement.Loop loop ? loop.body() : List.of();
  }

  private static List<Expr> operands(Statement statement) {
    if (statement instanceof Statement.Call call) {
      return call.arguments();
    } else if (statement instanceof Statement.Require require) {
      return List.of(require.condition());
    } else if (statement instanceof Statement.If branch) {
      return List.of(branch.condition());
    } else if (statement instanceof Statement.Loop loop) {
      List<Expr> all = new ArrayList<>(loop.initial());
      all.add(loop.again());
      all.addAll(loop.next());
      return all;
    }
    return statement instanceof Statement.Emit emit
        ? emit.values()
        : ((Statement.Store) statement).values();
  }

  private List<Statement> keep(List<Statement> body) {
    List<Statement> kept = new ArrayList<>();
    for (int i = body.size() - 1; i >= 0; i--) {
      Statement statement = keep(body.get(i));
      if (statement != null) {
        operands(statement).forEach(this::mark);
        kept.add(statement);
      }
    }
    Collections.reverse(kept);
    return kept;
  }

  private @Nullable Statement keep(Statement statement) {
    if (statement instanceof Statement.Call call) {
      return call.needed() || !Collections.disjoint(live, call.results()) ? call : null;
    } else if (statement instanceof Statement.If branch) {
      List<Statement> body = keep(branch.body());
      return body.isEmpty() ? null : new Statement.If(branch.condition(), body);
    } else if (statement instanceof Statement.Loop loop) {
      List<Expr> variables = new ArrayList<>();
      List<Expr> initial = new ArrayList<>();
      List<Expr> next = new ArrayList<>();
      for (int i = 0; i < loop.variables().size(); i++) {
        if (live.contains(loop.variables().get(i))) {
          variables.add(loop.variables().get(i));
          initial.add(loop.initial().get(i));
          next.add(loop.next().get(i));
        }
      }
      return new Statement.Loop(variables, initial, keep(loop.body()), loop.again(), next);
    }
    return statement;
  }

  private void mark(Expr expr) {
    if (live.add(expr)) {
      expr.operands().forEach(this::mark);
    }
  }
}
