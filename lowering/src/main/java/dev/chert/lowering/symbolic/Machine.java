package dev.chert.lowering.symbolic;

import dev.chert.lowering.bytecode.MethodCode;
import dev.chert.lowering.bytecode.Refusal;
import dev.chert.lowering.shape.Shapes;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import dev.chert.vector.program.Frame;
import dev.chert.vector.program.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One attempt to lower something: the program so far, and what has been learned on the way. */
public final class Machine {
  /** Past this many instructions the program would be too long to compile anyway. */
  private static final int FUEL = 200_000;

  /** A call of a trait's method takes three: the class's forwarder, a static one, and its own. */
  private static final int DEEPEST_CALL = 128;

  public final Exprs exprs = new Exprs();
  public final Code code;
  public final Heap heap = new Heap(this);
  public final Sequences sequences = new Sequences(this);
  public final Flattener flattener = new Flattener(this);
  public final Calls calls = new Calls(this);
  public final Constants constants = new Constants(this);
  public final Texts texts = new Texts(this);
  public final JdkCalls jdk = new JdkCalls(this);
  public final Shapes shapes;
  final ForeignReads reads = new ForeignReads(this);
  final Intrinsics intrinsics;

  private final World start;
  private final List<BooleanSupplier> assumptions = new ArrayList<>();
  private int fuel = FUEL;
  private int callDepth;
  private @Nullable MethodCode usersMethod;
  private int usersPosition;
  private @Nullable String reason;
  private boolean reasonIsThrow;

  private boolean sharesState;
  private boolean mayActOnReplay;
  private boolean hasEffects;
  private boolean guessesClass;
  private boolean changesInput;
  private boolean changesState;
  private boolean keepsInput;
  private boolean mayRepeatValue;
  private boolean assumesNoNaN;
  private boolean reliedOnNoNaN;

  public Machine(Shapes shapes, Intrinsics intrinsics) {
    this.shapes = shapes;
    this.intrinsics = intrinsics;
    start = new World(new Path(null, exprs.of(true)));
    code = new Code(exprs, start.path);
  }

  /** A fresh attempt, with the same knowledge of classes. */
  public Machine another() {
    return new Machine(shapes, intrinsics);
  }

  /** The world at the start of a row. */
  public World start() {
    return start;
  }

  /** Runs what must have a way through: if every path is abandoned, lowering is refused. */
  public <T> T orRefuse(World world, Supplier<T> work) {
    reason = null;
    T result = attempt(world, work);
    if (result == null) {
      throw new Refusal(Objects.requireNonNullElse(reason, "never returns"));
    }
    return result;
  }

  /** Returns null if the work abandons the world's path. */
  <T> @Nullable T attempt(World world, Supplier<T> work) {
    try {
      return work.get();
    } catch (Abandon abandon) {
      if (abandon.why() != Abandon.Cause.EXHAUSTED) {
        note(abandon);
      }
      code.add(world, new Statement.Require(exprs.of(false)));
      world.path.kill();
      return null;
    }
  }

  private void note(Abandon abandon) {
    boolean isThrow = abandon.why() == Abandon.Cause.THROWS;
    mayActOnReplay |= !isThrow;
    if (reason == null || (reasonIsThrow && !isThrow)) {
      reasonIsThrow = isThrow;
      reason = located(abandon.getMessage());
    }
  }

  /** For what stops all lowering, even on a branch that no row takes. */
  Refusal refusal(String what) {
    return new Refusal(located(what));
  }

  private String located(@Nullable String what) {
    return what + (usersMethod == null ? "" : " at " + usersMethod.location(usersPosition));
  }

  /**
   * Of the last {@link #orRefuse}: what a branch does that sends its rows to replay, if one does.
   */
  public @Nullable String unsupported() {
    return reasonIsThrow ? null : reason;
  }

  /**
   * Runs work for a proof alone: its statements go to {@code body} and not into the program. It may
   * throw, but not change an object that is older than it.
   */
  public <T> T suppose(World world, List<Statement> body, Function<World, T> work) {
    World supposed = world.on(code.beginLoop(world.path));
    T result;
    try {
      result = work.apply(supposed);
    } finally {
      body.addAll(code.endBlock());
    }
    if (world.objects().stream().anyMatch(each -> supposed.cells(each) != world.cells(each))) {
      throw Abandon.because("sorts by a comparator that has effects");
    }
    return result;
  }

  /** Follows both sides of a condition, and merges the worlds and results that come through. */
  public Value fork(
      World world, Expr condition, Function<World, Value> yes, Function<World, Value> no) {
    return fork(world, condition, yes, no, (isYes, a, b) -> Value.merge(exprs, isYes, a, b));
  }

  /** Joins the results of two sides. */
  interface Merger<T> {
    T merge(Expr isFirst, T first, T second);
  }

  <T> T fork(
      World world,
      Expr condition,
      Function<World, T> yes,
      Function<World, T> no,
      Merger<T> merger) {
    Expr open = world.path.decide(exprs, condition);
    if (open.isConstant()) {
      return (open.is(1) ? yes : no).apply(world);
    }
    List<Path> sides = world.path.split(exprs, open);
    World first = world.on(sides.get(0));
    World second = world.on(sides.get(1));
    T a = attempt(first, () -> yes.apply(first));
    T b = attempt(second, () -> no.apply(second));
    if (a != null && b != null) {
      first.merge(exprs, second);
      world.become(first);
      return merger.merge(open, a, b);
    }
    T survivor = a != null ? a : b;
    if (survivor == null) {
      throw Abandon.exhausted();
    }
    world.become(a != null ? first : second);
    world.path = Path.union(exprs, List.of(world.path));
    return survivor;
  }

  /** Applies the action to each of the values that a {@link Value.Choice} may be. */
  public Value cases(World world, Value value, BiFunction<World, Value, Value> action) {
    return cases(world, value, action, (isYes, a, b) -> Value.merge(exprs, isYes, a, b));
  }

  /** Like {@link #cases}, for a value that Java would fail on if it were null. */
  public Value objectCases(World world, Value value, BiFunction<World, Value, Value> action) {
    return cases(
        world,
        value,
        (side, each) -> {
          if (each == Value.NULL) {
            throw Abandon.throwing();
          }
          return action.apply(side, each);
        });
  }

  <T> T cases(World world, Value value, BiFunction<World, Value, T> action, Merger<T> merger) {
    if (!(value instanceof Value.Choice choice)) {
      return action.apply(world, value);
    }
    burn();
    return fork(
        world,
        choice.condition(),
        side -> cases(side, choice.yes(), action, merger),
        side -> cases(side, choice.no(), action, merger),
        merger);
  }

  /** The function reads mutable state that outlives the row. */
  public void noteSharedState() {
    sharesState = true;
  }

  /** The program holds a mutable field's present value. */
  void assume(BooleanSupplier stillHolds) {
    sharesState = true;
    assumptions.add(stillHolds);
  }

  /** Has {@code effect} take a long, once the row is certain not to be replayed. */
  public void defer(World world, LongConsumer effect, Expr argument) {
    sharesState = true;
    hasEffects = true;
    code.call(world, Code.Purity.ACTS, Frame.class, "defer", exprs.object(effect), argument);
  }

  /** For a proof that will be used only on data without NaN. */
  public void assumeNoNaN() {
    assumesNoNaN = true;
  }

  boolean assumesNoNaN() {
    return assumesNoNaN;
  }

  /** Whether the number may be taken to equal itself. */
  boolean assumeEqualToItself(Expr number) {
    reliedOnNoNaN |= assumesNoNaN && !number.isInteger();
    return assumesNoNaN;
  }

  boolean reliedOnNoNaN() {
    return reliedOnNoNaN;
  }

  /** Has the row replayed if the value is NaN. */
  void requireNotNaN(World world, Expr value) {
    if (!value.isInteger() && !assumesNoNaN) {
      code.require(world, exprs.equal(value, value));
    }
  }

  /**
   * A row is replayed if an object is of a subclass, whose methods have not been read. With {@code
   * mayChangeRow} there may be such an object, and it would be given a part of the row.
   */
  void noteGuessedClass(boolean mayChangeRow) {
    guessesClass = true;
    mayActOnReplay |= mayChangeRow;
  }

  /** A fold's state has identity, so what such a method keeps or returns would show. */
  public void distrustGuessedClasses() {
    mayActOnReplay |= guessesClass;
  }

  void noteWriteToInput() {
    changesInput = true;
  }

  void noteWriteToState() {
    changesState = true;
  }

  /** A mutable object of the input has gone into a result, a state, a list or a loop variable. */
  void noteInputKept() {
    keepsInput = true;
  }

  /** An immutable object, or a box that may be NaN, could end up in two places. */
  void noteRepeatedValue() {
    mayRepeatValue = true;
  }

  boolean mayRepeatValue() {
    return mayRepeatValue;
  }

  public boolean keepsInput() {
    return keepsInput;
  }

  public boolean hasEffects() {
    return hasEffects;
  }

  public boolean sharesState() {
    return sharesState;
  }

  public boolean mayActOnReplay() {
    return mayActOnReplay;
  }

  public boolean changesInput() {
    return changesInput || (changesState && keepsInput);
  }

  public BooleanSupplier assumptionsHold() {
    List<BooleanSupplier> all = List.copyOf(assumptions);
    return () -> all.stream().allMatch(BooleanSupplier::getAsBoolean);
  }

  Value run(World world, MethodCode method, List<Value> arguments) {
    if (callDepth == DEEPEST_CALL) {
      throw new Refusal("recurses, or calls too deeply, in " + method.location(0));
    }
    mayActOnReplay |= method.catchesExceptions();
    MethodCode caller = usersMethod;
    int callersPosition = usersPosition;
    callDepth++;
    try {
      return new Interpreter(this, method, arguments).run(world);
    } finally {
      callDepth--;
      usersMethod = caller;
      usersPosition = callersPosition;
    }
  }

  void reach(MethodCode usersCode, int position) {
    usersMethod = usersCode;
    usersPosition = position;
  }

  void burn() {
    if (--fuel < 0) {
      throw new Refusal("is too large to analyse");
    }
  }

  public static Expr exprOf(Value primitive) {
    return ((Value.Primitive) primitive).expr();
  }
}
