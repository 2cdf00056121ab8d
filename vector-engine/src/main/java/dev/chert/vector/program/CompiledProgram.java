package dev.chert.vector.program;

import dev.chert.memory.Raw;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A program as a hidden class. Programs that differ only in their parameters share the class. */
public final class CompiledProgram {
  /** Enough for the jobs of one application; a class that drops out can be unloaded. */
  private static final int CACHED_LOOPS = 1024;

  private static final Map<ByteBuffer, RowLoop> LOOPS = new LinkedHashMap<>(16, 0.75f, true);

  private final Program program;
  private final RowLoop loop;
  private final List<Expr> parameters;

  private CompiledProgram(Program program, RowLoop loop, List<Expr> parameters) {
    this.program = program;
    this.loop = loop;
    this.parameters = parameters;
  }

  /** Returns null if the loop would be too long for the JVM ever to compile it to machine code. */
  public static @Nullable CompiledProgram of(Program program) {
    LoopWriter writer = new LoopWriter(program);
    byte[] classFile = writer.write();
    return classFile == null
        ? null
        : new CompiledProgram(program, loopOf(classFile), writer.parameters());
  }

  Program program() {
    return program;
  }

  RowLoop loop() {
    return loop;
  }

  List<Expr> parameters() {
    return parameters;
  }

  private static synchronized RowLoop loopOf(byte[] classFile) {
    RowLoop loop = LOOPS.computeIfAbsent(ByteBuffer.wrap(classFile), key -> define(classFile));
    if (LOOPS.size() > CACHED_LOOPS) {
      LOOPS.remove(LOOPS.keySet().iterator().next());
    }
    return loop;
  }

  private static RowLoop define(byte[] classFile) {
    try {
      Class<?> type = MethodHandles.lookup().defineHiddenClass(classFile, true).lookupClass();
      return (RowLoop) Raw.blankInstance(type);
    } catch (IllegalAccessException e) {
      throw new LinkageError("A loop is not in the package of its compiler", e);
    }
  }
}
