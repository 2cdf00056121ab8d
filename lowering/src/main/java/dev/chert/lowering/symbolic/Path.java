package dev.chert.lowering.symbolic;

import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import dev.chert.vector.program.Op;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows that reach a point of a function: those of the parent path that pass a test. Paths form
 * a tree, so two sides of a branch that meet again are seen to be their parent once more.
 */
final class Path {
  final @Nullable Path parent;
  final Expr test;
  final int depth;

  /** The other side of the branch that made this path, if a branch did. */
  private @Nullable Path sibling;

  /** The paths that this one is the union of, if it is one. */
  private final Set<Path> members;

  private boolean isDead;

  Path(@Nullable Path parent, Expr test) {
    this(parent, test, Set.of());
  }

  private Path(@Nullable Path parent, Expr test, Set<Path> members) {
    this.parent = parent;
    this.test = test;
    this.members = members;
    this.depth = parent == null ? 0 : parent.depth + 1;
  }

  /** The side where the condition holds, then the other. */
  List<Path> split(Exprs exprs, Expr condition) {
    Path yes = new Path(this, condition);
    Path no = new Path(this, exprs.not(condition));
    yes.sibling = no;
    no.sibling = yes;
    return List.of(yes, no);
  }

  /** No row gets past here on this path, so its sibling is as good as their parent. */
  void kill() {
    isDead = true;
    members.forEach(Path::kill);
    if (parent != null && sibling != null && sibling.isDead) {
      parent.kill();
    }
  }

  boolean isWithin(Path ancestor) {
    return ancestorAt(ancestor.depth) == ancestor;
  }

  /** The condition as a constant, if the tests on the way here settle it. */
  Expr decide(Exprs exprs, Expr condition) {
    Expr opposite = exprs.not(condition);
    for (Path path = this; path != null && !condition.isConstant(); path = path.parent) {
      if (implies(exprs, path.test, condition, 3)) {
        return exprs.of(true);
      } else if (implies(exprs, path.test, opposite, 3)) {
        return exprs.of(false);
      }
    }
    return condition;
  }

  private static boolean implies(Exprs exprs, Expr fact, Expr claim, int depth) {
    if (fact == claim || depth == 0) {
      return fact == claim;
    }
    boolean isNor =
        fact.op() == Op.NOT && fact.operand(0).op() == Op.OR && fact.operand(0).isBoolean();
    if (isNor || (fact.op() == Op.AND && fact.isBoolean())) {
      for (Expr part : (isNor ? fact.operand(0) : fact).operands()) {
        if (implies(exprs, isNor ? exprs.not(part) : part, claim, depth - 1)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a row of {@code ancestor} is on this path. */
  Expr conditionWithin(Exprs exprs, Path ancestor) {
    return this == ancestor
        ? exprs.of(true)
        : exprs.and(Objects.requireNonNull(parent).conditionWithin(exprs, ancestor), test);
  }

  /** For a row that is on one of two paths, whether it is on the first. */
  static Expr distinguish(Exprs exprs, Path first, Path second) {
    Path common = commonAncestor(first, second);
    return first.depth <= second.depth
        ? first.conditionWithin(exprs, common)
        : exprs.not(second.conditionWithin(exprs, common));
  }

  static Path union(Exprs exprs, List<Path> paths) {
    Set<Path> parts = new LinkedHashSet<>();
    List<Path> unions = new ArrayList<>();
    paths.forEach(path -> path.addTo(parts, unions));
    for (Path side = completedSide(parts); side != null; side = completedSide(parts)) {
      parts.remove(side);
      parts.remove(side.sibling);
      Objects.requireNonNull(side.parent).addTo(parts, unions);
    }
    if (parts.size() == 1) {
      return parts.iterator().next();
    }
    for (Path known : unions) {
      if (known.members.equals(parts)) {
        return known;
      }
    }
    Path common = parts.stream().reduce(Path::commonAncestor).orElseThrow();
    Expr test = exprs.of(false);
    for (Path part : parts) {
      test = exprs.or(test, part.conditionWithin(exprs, common));
    }
    return new Path(common, test, parts);
  }

  private void addTo(Set<Path> parts, List<Path> unions) {
    if (members.isEmpty()) {
      parts.add(this);
    } else {
      unions.add(this);
      parts.addAll(members);
    }
  }

  private static @Nullable Path completedSide(Set<Path> parts) {
    for (Path part : parts) {
      if (part.sibling != null && (part.sibling.isDead || parts.contains(part.sibling))) {
        return part;
      }
    }
    return null;
  }

  private static Path commonAncestor(Path a, Path b) {
    int depth = Math.min(a.depth, b.depth);
    while (a.ancestorAt(depth) != b.ancestorAt(depth)) {
      depth--;
    }
    return a.ancestorAt(depth);
  }

  Path ancestorAt(int wanted) {
    Path path = this;
    while (path.depth > wanted) {
      path = Objects.requireNonNull(path.parent);
    }
    return path;
  }
}
