package dev.chert.lowering.symbolic;

import dev.chert.lowering.bytecode.ClassFile;
import dev.chert.lowering.shape.Layout;
import dev.chert.memory.Raw;
import dev.chert.vector.column.Lane;
import dev.chert.vector.column.ListLayout;
import dev.chert.vector.function.ObjectFunctions;
import dev.chert.vector.function.Splits;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Op;
import dev.chert.vector.program.Statement;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says in a line what a function was lowered to, in terms of its named arguments. */
public final class Describer {
  private static final int LONGEST = 160;
  private static final int DEEPEST = 8;

  private final Machine machine;
  private final List<Runnable> namings = new ArrayList<>();
  private final Map<Expr, String> names = new HashMap<>();

  public Describer(Machine machine) {
    this.machine = machine;
  }

  public Describer name(World world, Value argument, String name) {
    World now = world.on(world.path);
    namings.add(() -> addNames(now, argument, name, 0));
    return this;
  }

  /** The work is put off, since few runs are explained. */
  public Supplier<String> describe(World world, Value result) {
    World now = world.on(world.path);
    String replayed = machine.unsupported();
    return () -> {
      namings.forEach(Runnable::run);
      String text = print(now, result, 0);
      return (text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text)
          + (replayed == null ? "" : "; replays where it " + replayed);
    };
  }

  public String describe(Expr expr) {
    namings.forEach(Runnable::run);
    return print(expr, 0);
  }

  private void addNames(World world, Value value, String name, int depth) {
    if (depth == DEEPEST) {
      return;
    } else if (value instanceof Value.Choice choice) {
      addNames(world, choice.yes(), name, depth + 1);
      addNames(world, choice.no(), name, depth + 1);
    } else if (value instanceof Value.Ref ref
        && (ref.kind == Value.Ref.Kind.OBJECT || ref.kind == Value.Ref.Kind.FIXED)) {
      Value[] cells = world.cells(ref);
      for (int i = 0; i < cells.length; i++) {
        String cell =
            ref.kind == Value.Ref.Kind.FIXED
                ? "[" + i + "]"
                : "." + Layout.fieldsOf(ref.type).get(i).getName();
        addNames(world, cells[i], name + cell, depth + 1);
      }
    } else if (value instanceof Value.Ref ref && ref.kind == Value.Ref.Kind.DYNAMIC) {
      addNames(world, world.cells(ref)[0], name, depth + 1);
      addNames(world, world.cells(ref)[1], "size(" + name + ")", depth + 1);
    } else {
      Expr main = mainExprOf(value);
      if (main != null && !main.isConstant()) {
        names.putIfAbsent(main, name);
      }
      if (value instanceof Value.Text text && !text.length().isConstant()) {
        names.putIfAbsent(text.length(), "size(" + name + ")");
      }
    }
  }

  private static @Nullable Expr mainExprOf(Value value) {
    if (value instanceof Value.Primitive primitive) {
      return primitive.expr();
    } else if (value instanceof Value.Boxed boxed) {
      return boxed.expr();
    } else if (value instanceof Value.Text text) {
      return text.address();
    }
    return value instanceof Value.Foreign foreign ? foreign.reference() : null;
  }

  private String print(World world, Value value, int depth) {
    Expr main = mainExprOf(value);
    if (depth >= DEEPEST) {
      return "...";
    } else if (main != null) {
      return print(main, 0);
    } else if (value instanceof Value.Choice choice) {
      return print(choice.condition(), 1)
          + " ? "
          + print(world, choice.yes(), depth + 2)
          + " : "
          + print(world, choice.no(), depth + 2);
    } else if (!(value instanceof Value.Ref ref)) {
      return value == Value.NULL ? "null" : "a lambda";
    } else {
      Value[] cells = world.cells(ref);
      if (machine.intrinsics.isStandIn(ref.type)) {
        return "each of " + print(world, cells[0], depth + 1);
      } else if (ref.kind == Value.Ref.Kind.DYNAMIC && ref.type == ArrayList.class) {
        return "a list of " + ref.element;
      } else if (ref.kind != Value.Ref.Kind.OBJECT && ref.kind != Value.Ref.Kind.FIXED) {
        return print(world, cells[0], depth + 1);
      }
      String type = ref.type.getSimpleName();
      StringJoiner parts =
          new StringJoiner(", ", (type.startsWith("Tuple") ? "" : type) + "(", ")");
      Stream.of(cells).forEach(cell -> parts.add(print(world, cell, depth + 1)));
      return parts.toString();
    }
  }

  private String print(Expr expr, int depth) {
    String name = names.get(expr);
    if (name != null || depth >= DEEPEST) {
      return name != null ? name : "...";
    }
    List<String> parts =
        expr.operands().stream().map(operand -> print(operand, depth + 1)).toList();
    String symbol = expr.op().symbol();
    return switch (expr.op()) {
      case CONSTANT, PARAMETER -> printConstant(expr);
      case VARIABLE -> printCall(expr, depth);
      case INPUT, STATE, STARTS_GROUP -> "column " + expr.bits();
      case CONVERT -> "(" + expr.type().name().toLowerCase(Locale.ROOT) + ") " + parts.get(0);
      case NEGATE, NOT -> symbol + parts.get(0);
      case SELECT -> group(parts.get(0) + " ? " + parts.get(1) + " : " + parts.get(2), depth);
      default -> group(String.join(" " + symbol + " ", parts), depth);
    };
  }

  private static String group(String text, int depth) {
    return depth == 0 ? text : "(" + text + ")";
  }

  private static String printConstant(Expr constant) {
    Object bound = constant.bound();
    if (constant.type() != Lane.OBJECT) {
      return bound instanceof byte[] text
          ? quote(new String(text, StandardCharsets.UTF_8))
          : constant.number().toString();
    }
    return bound == null
        ? "null"
        : bound instanceof String text ? quote(text) : "<" + bound.getClass().getSimpleName() + ">";
  }

  private static String quote(String text) {
    return '"' + text.replace("\t", "\\t").replace("\n", "\\n").replaceAll("\\p{Cntrl}", "?") + '"';
  }

  private String printCall(Expr variable, int depth) {
    Statement.Call call = machine.code.definitionOf(variable);
    if (call == null) {
      return "loop(...)";
    }
    Class<?> owner = call.target().getDeclaringClass();
    List<Expr> arguments = call.arguments();
    String name = call.target().getName();
    if (owner == Raw.class) {
      return printElement(arguments.get(0), depth);
    } else if (owner == ObjectFunctions.class && (name.equals("encode") || name.equals("decode"))) {
      return print(arguments.get(0), depth + 1);
    }
    boolean isKernel = !ClassFile.isJdk(owner);
    StringJoiner text =
        new StringJoiner(
            ", ",
            (owner == Splits.class ? "split" : isKernel ? name : owner.getSimpleName() + "." + name)
                + "(",
            ")");
    for (int i = 0; i < arguments.size(); i++) {
      Expr argument = arguments.get(i);
      text.add(
          name.equals("atByte") && i == 2
              ? quote(Character.toString((int) argument.bits()))
              : print(argument, depth + 1));
      // A kernel's text is an address and then a length, which says nothing new.
      i += isKernel && argument.type() == Lane.LONG && i + 1 < arguments.size() ? 1 : 0;
    }
    return call.results().indexOf(variable) == 0 ? text.toString() : "size(" + text + ")";
  }

  /** An element's address is its list's plus an offset. */
  private String printElement(Expr address, int depth) {
    Expr list = address;
    while (list.op() == Op.ADD && !names.containsKey(list)) {
      list = list.operand(0);
    }
    Expr offset = address == list ? machine.exprs.of(0) : address.operand(1);
    Statement.Call source = machine.code.definitionOf(list);
    boolean isPiece =
        offset.isConstant()
            && source != null
            && source.target().getDeclaringClass() == Splits.class;
    return print(list, depth + 1)
        + "["
        + (isPiece ? String.valueOf(offset.bits() / ListLayout.BYTES_WIDTH) : "i")
        + "]";
  }
}
