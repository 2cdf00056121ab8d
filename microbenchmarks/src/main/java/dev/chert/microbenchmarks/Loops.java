package dev.chert.microbenchmarks;

import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Lane;
import dev.chert.vector.function.Splits;
import dev.chert.vector.program.CompiledProgram;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import dev.chert.vector.program.Frame;
import dev.chert.vector.program.Op;
import dev.chert.vector.program.Program;
import dev.chert.vector.program.Runner;
import dev.chert.vector.program.Statement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Generated loops, run a batch at a time. */
@OperationsPerInvocation(Kernels.ROWS)
public class Loops extends Kernels {
  private final Batch numbers = longs(ROWS, random::nextLong).beside(longs(ROWS, random::nextLong));
  private final Batch lines = texts(ROWS, this::click);
  private final Runner multiplyAdd;
  private final Runner filterHalf;
  private final Runner split;

  public Loops() {
    Exprs exprs = new Exprs();
    List<Expr> pair = exprs.columns(Op.INPUT, numbers.lanes(), 0);
    Expr product = exprs.binary(Op.MULTIPLY, pair.get(0), exprs.of(31L));
    multiplyAdd = compile(numbers, Lane.LONG, emit(exprs.add(product, pair.get(1))));
    filterHalf =
        compile(
            numbers,
            Lane.LONG,
            new Statement.If(exprs.less(pair.get(0), pair.get(1)), List.of(emit(pair.get(0)))));

    List<Expr> line = exprs.columns(Op.INPUT, lines.lanes(), 0);
    Expr count = exprs.variable(Lane.INT, false);
    Statement call =
        new Statement.Call(
            List.of(exprs.variable(Lane.LONG, false), count),
            splitAtByte(),
            List.of(line.get(0), line.get(1), exprs.of((int) ','), exprs.of(0)),
            true);
    split = compile(lines, Lane.INT, call, emit(count));
  }

  /** {@code a * 31 + b}. */
  @Benchmark
  public int multiplyAdd() {
    return run(multiplyAdd, numbers);
  }

  /** Keeps {@code a} where {@code a < b}, which no predictor can guess. */
  @Benchmark
  public int filterHalf() {
    return run(filterHalf, numbers);
  }

  /** {@code line.split(",").length}. */
  @Benchmark
  public int split() {
    return run(split, lines);
  }

  private static int run(Runner runner, Batch rows) {
    int emitted = 0;
    for (int from = 0; from < ROWS; from += BATCH) {
      Batch batch = rows.slice(from, BATCH);
      for (int row = 0; row < BATCH; emitted += runner.output().size()) {
        row = runner.transform(batch, row);
        if (runner.stoppedAtUnusualRow()) {
          throw new IllegalStateException("The loop gave up at row " + (from + row));
        }
      }
    }
    return emitted;
  }

  private static Method splitAtByte() {
    try {
      return Splits.class.getMethod(
          "atByte", Frame.class, long.class, int.class, byte.class, int.class);
    } catch (NoSuchMethodException e) {
      throw new LinkageError("The kernel's signature has changed", e);
    }
  }

  private static Statement emit(Expr value) {
    return new Statement.Emit(List.of(value));
  }

  private Runner compile(Batch input, Lane output, Statement... body) {
    Program program = new Program(input.lanes(), List.of(output), List.of(body));
    return new Runner(Objects.requireNonNull(CompiledProgram.of(program)), region, 0);
  }
}
