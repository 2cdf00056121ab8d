package dev.chert.lowering.symbolic;

import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Lane;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import dev.chert.vector.program.Statement;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The program under construction: statements in order, each for the rows of a path. */
public final class Code {
  /** What a call does besides giving a result. */
  public enum Purity {
    /** Nothing, and the same arguments give the same result. */
    PURE,
    /** Like {@link #PURE}, but Java might throw here, so it runs even if its result is not used. */
    CHECKED,
    /** It reads what may change. */
    READS,
    /** It changes something, or both reads and may throw. */
    ACTS
  }

  private record Entry(Path path, Statement statement) {}

  private record Block(Path root, List<Entry> entries) {}

  private static final ClassValue<Map<String, Method>> KERNELS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          Map<String, Method> byName = new HashMap<>();
          for (Method method : type.getDeclaredMethods()) {
            if (Modifier.isPublic(method.getModifiers())) {
              byName.put(method.getName(), method);
            }
          }
          return byName;
        }
      };

  private final Exprs exprs;
  private final Deque<Block> blocks = new ArrayDeque<>();
  private final Map<List<Object>, List<Entry>> done = new HashMap<>();
  private final Map<Expr, Statement.Call> definitions = new HashMap<>();

  private int statementCount;

  Code(Exprs exprs, Path root) {
    this.exprs = exprs;
    blocks.push(new Block(root, new ArrayList<>()));
  }

  /** The one public method with this name. */
  public static Method kernel(Class<?> owner, String name) {
    return Objects.requireNonNull(KERNELS.get(owner).get(name), name);
  }

  /** Calls a kernel that has one result, or none. */
  public Expr call(World world, Purity purity, Class<?> owner, String name, Expr... arguments) {
    List<Expr> results = call(world, purity, kernel(owner, name), List.of(arguments), false);
    return results.isEmpty() ? exprs.of(0) : results.get(0);
  }

  /** Calls a kernel that gives an address and a length. */
  public List<Expr> callForRun(
      World world, Purity purity, Class<?> owner, String name, Expr... arguments) {
    return call(world, purity, kernel(owner, name), List.of(arguments), true);
  }

  List<Expr> call(
      World world, Purity purity, Executable target, List<Expr> arguments, boolean givesLength) {
    List<Object> key = List.of(target, arguments);
    boolean repeats = purity == Purity.PURE || purity == Purity.CHECKED;
    if (repeats && doneBefore(key, world.path) instanceof Statement.Call earlier) {
      return earlier.results();
    }
    Class<?> type = target instanceof Method method ? method.getReturnType() : Object.class;
    List<Expr> results = new ArrayList<>();
    if (type != void.class) {
      results.add(exprs.variable(laneOf(type), type == boolean.class));
    }
    if (givesLength) {
      results.add(exprs.variable(Lane.INT, false));
    }
    boolean isNeeded = purity == Purity.CHECKED || purity == Purity.ACTS;
    Statement.Call call = new Statement.Call(results, target, arguments, isNeeded);
    results.forEach(result -> definitions.put(result, call));
    add(world, call, repeats ? key : null);
    return results;
  }

  /** Java throws unless the condition holds. */
  public void require(World world, Expr condition) {
    Expr open = world.path.decide(exprs, condition);
    if (open.is(0)) {
      throw Abandon.throwing();
    }
    if (!open.isConstant() && doneBefore(List.of(open), world.path) == null) {
      add(world, new Statement.Require(open), List.of(open));
    }
  }

  public void add(World world, Statement statement) {
    add(world, statement, null);
  }

  /** The call that sets a variable, if a call does. */
  public Statement.@Nullable Call definitionOf(Expr variable) {
    return definitions.get(variable);
  }

  /** Whether a call's results depend on its arguments alone. */
  public boolean isFunction(Statement.Call call) {
    return done.containsKey(List.of(call.target(), call.arguments()));
  }

  static Lane laneOf(Class<?> type) {
    return type.isPrimitive() ? Objects.requireNonNull(Shape.Scalar.of(type)).lane() : Lane.OBJECT;
  }

  /**
   * Statements go into a loop's body until {@link #endBlock}. Returns the path of a whole round.
   */
  Path beginLoop(Path entry) {
    blocks.push(new Block(new Path(entry, exprs.of(true)), new ArrayList<>()));
    return blocks.element().root;
  }

  /** Grows with every expression and statement that is made. */
  int size() {
    return exprs.count() + statementCount;
  }

  /** The statements by which the innermost block puts out rows. */
  public List<Statement> emits() {
    return blocks.element().entries.stream()
        .flatMap(entry -> withNested(entry.statement))
        .filter(Statement.Emit.class::isInstance)
        .toList();
  }

  /** Whether the innermost block has a guard. */
  boolean mayReplay() {
    return blocks.element().entries.stream()
        .flatMap(entry -> withNested(entry.statement))
        .anyMatch(Statement.Require.class::isInstance);
  }

  boolean isInLoop() {
    return blocks.size() > 1;
  }

  boolean blockEmits() {
    return !emits().isEmpty();
  }

  /** Also those in branches and loops. */
  public static Stream<Statement.Call> callsIn(List<Statement> statements) {
    return statements.stream()
        .flatMap(Code::withNested)
        .filter(Statement.Call.class::isInstance)
        .map(Statement.Call.class::cast);
  }

  private static Stream<Statement> withNested(Statement statement) {
    List<Statement> body =
        statement instanceof Statement.If branch
            ? branch.body()
            : statement instanceof Statement.Loop loop ? loop.body() : List.of();
    return Stream.concat(Stream.of(statement), body.stream().flatMap(Code::withNested));
  }

  public List<Statement> endBlock() {
    Block block = blocks.pop();
    return nest(block.entries, block.root.depth);
  }

  private void add(World world, Statement statement, @Nullable List<Object> key) {
    statementCount++;
    Entry entry = new Entry(world.path, statement);
    blocks.element().entries.add(entry);
    if (key != null) {
      done.computeIfAbsent(key, unused -> new ArrayList<>()).add(entry);
    }
  }

  private @Nullable Statement doneBefore(List<Object> key, Path path) {
    for (Entry entry : done.getOrDefault(key, List.of())) {
      if (path.isWithin(entry.path)) {
        return entry.statement;
      }
    }
    return null;
  }

  /** Puts neighbours whose paths share a test under one branch. */
  private List<Statement> nest(List<Entry> entries, int depth) {
    List<Statement> statements = new ArrayList<>();
    for (int from = 0, to = 1; from < entries.size(); from = to++) {
      Entry first = entries.get(from);
      if (first.path.depth == depth) {
        statements.add(first.statement);
        continue;
      }
      Path branch = first.path.ancestorAt(depth + 1);
      while (to < entries.size() && entries.get(to).path.isWithin(branch)) {
        to++;
      }
      List<Statement> body = nest(entries.subList(from, to), depth + 1);
      boolean fails =
          body.get(body.size() - 1) instanceof Statement.Require last && last.condition().is(0);
      statements.add(
          fails
              ? new Statement.Require(exprs.not(branch.test))
              : new Statement.If(branch.test, body));
    }
    return statements;
  }
}
