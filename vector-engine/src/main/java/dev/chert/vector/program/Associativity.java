package dev.chert.vector.program;

import dev.chert.vector.column.Lane;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Proves that a fold of like values gives the same bits however its rows are grouped. */
public final class Associativity {
  private static final Set<Op> ASSOCIATIVE = Set.of(Op.ADD, Op.MULTIPLY, Op.AND, Op.OR, Op.XOR);
  private static final Set<Class<?>> WITH_EXTREMES = Set.of(Math.class, Integer.class, Long.class);

  private final Map<Expr, Statement.Call> calls = new HashMap<>();
  private final List<List<Expr>> stores = new ArrayList<>();

  private Associativity() {}

  /** For a program whose first store starts a group with the row, and whose second updates it. */
  public static boolean holdsFor(CompiledProgram fold) {
    Program program = fold.program();
    Associativity proof = new Associativity();
    if (!program.inputs().equals(program.outputs())
        || program.inputs().contains(Lane.BYTES)
        || !proof.neverFails(program.body())
        || proof.stores.size() != 2) {
      return false;
    }
    return IntStream.range(0, program.outputs().size())
        .allMatch(
            column ->
                is(proof.stores.get(0).get(column), Op.INPUT, column)
                    && proof.isAssociative(proof.stores.get(1).get(column), column));
  }

  private boolean neverFails(List<Statement> body) {
    for (Statement statement : body) {
      if (statement instanceof Statement.Store store) {
        stores.add(store.values());
      } else if (statement instanceof Statement.Call call && !call.needed()) {
        call.results().forEach(result -> calls.put(result, call));
      } else if (!(statement instanceof Statement.If branch && neverFails(branch.body()))) {
        return false;
      }
    }
    return true;
  }

  private boolean isAssociative(Expr update, int column) {
    if (is(update, Op.STATE, column) || is(update, Op.INPUT, column)) {
      return true;
    } else if (!update.isInteger()) {
      return false;
    } else if (update.op() == Op.SELECT) {
      Expr test = update.operand(0);
      return test.op() == Op.LESS
          && areStateAndRow(test.operands(), column)
          && areStateAndRow(update.operands().subList(1, 3), column);
    }
    Statement.Call call = calls.get(update);
    if (call == null) {
      return ASSOCIATIVE.contains(update.op()) && areStateAndRow(update.operands(), column);
    }
    return WITH_EXTREMES.contains(call.target().getDeclaringClass())
        && Set.of("max", "min").contains(call.target().getName())
        && areStateAndRow(call.arguments(), column);
  }

  private static boolean areStateAndRow(List<Expr> two, int column) {
    return two.stream().anyMatch(each -> is(each, Op.STATE, column))
        && two.stream().anyMatch(each -> is(each, Op.INPUT, column));
  }

  private static boolean is(Expr expr, Op source, int column) {
    return expr.op() == source && expr.bits() == column;
  }
}
