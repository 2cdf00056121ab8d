package dev.chert.lowering.symbolic;

import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is the same for all methods on the call stack: the path, and the symbolic objects. */
public final class World {
  Path path;
  private Map<Value.Ref, Value[]> heap;

  private Map<Value.Ref, Copies.Mark> marks;

  World(Path path) {
    this(path, new LinkedHashMap<>(), new HashMap<>());
  }

  private World(Path path, Map<Value.Ref, Value[]> heap, Map<Value.Ref, Copies.Mark> marks) {
    this.path = path;
    this.heap = heap;
    this.marks = marks;
  }

  World on(Path other) {
    return new World(other, new LinkedHashMap<>(heap), new HashMap<>(marks));
  }

  void become(World other) {
    path = other.path;
    marks = other.marks;
    heap = other.heap;
  }

  Set<Value.Ref> objects() {
    return heap.keySet();
  }

  /** Not to be written to: other worlds may hold the same array. */
  Value[] cells(Value.Ref object) {
    return Objects.requireNonNull(heap.get(object));
  }

  Copies.@Nullable Mark markOf(Value.Ref object) {
    return marks.get(object);
  }

  void mark(Value.Ref object, Copies.Mark mark) {
    marks.merge(object, mark, Copies.Mark::and);
  }

  /** Whether a copy stands for the object, which a write would not reach. */
  boolean wasCopied(Value.Ref object) {
    Copies.Mark mark = marks.get(object);
    return mark != null && mark.isWhole();
  }

  void setCells(Value.Ref object, Value... cells) {
    heap.put(object, cells);
  }

  void setCell(Value.Ref object, int index, Value value) {
    Value[] cells = cells(object).clone();
    cells[index] = value;
    heap.put(object, cells);
  }

  /**
   * Takes in the rows of another world, and returns the condition for a row to be from this one.
   */
  Expr merge(Exprs exprs, World other) {
    Expr isThis = Path.distinguish(exprs, path, other.path);
    path = Path.union(exprs, List.of(path, other.path));
    other.heap.forEach(
        (object, theirs) -> {
          Value[] ours = heap.putIfAbsent(object, theirs);
          if (ours != null && ours != theirs) {
            Value[] merged = new Value[ours.length];
            Arrays.setAll(merged, i -> Value.merge(exprs, isThis, ours[i], theirs[i]));
            heap.put(object, merged);
          }
        });
    other.marks.forEach(this::mark);
    return isThis;
  }
}
