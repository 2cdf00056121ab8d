package dev.chert.functions;

import dev.chert.functions.Grammar.Scope;
import dev.chert.functions.Grammar.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes one {@link Subject}. A row is described by its types: one, or those of a tuple. */
final class Generator {
  static final String IMPORTS =
      """
      import dev.chert.functions.Subject;
      import dev.chert.lowering.*;
      import java.util.*;
      import java.util.function.*;
      import java.util.stream.*;
      import scala.Tuple2;
      import scala.Tuple3;
      """;

  /** What {@link Subject#functions} returns. */
  enum Kind {
    /** One to three Steps. */
    STEPS,
    FOLD,
    ORDER,
    /** A RowFunction from a row to a key of a class with its own equals. */
    KEY,
    /** A RowFunction from an Iterator to an Iterator. */
    PARTITION
  }

  record Case(Kind kind, String name, List<String> input, String source) {}

  private final Random random;
  private final Grammar grammar;
  private final int release;
  private final StringBuilder members = new StringBuilder();

  Generator(long seed, int release) {
    this.random = new Random(seed);
    this.grammar = new Grammar(random, release);
    this.release = release;
  }

  Case write(String name) {

    Kind kind = Kind.valueOf(grammar.choose("kind"));
    for (int helpers = kind == Kind.ORDER ? 0 : random.nextInt(3); helpers > 0; helpers--) {
      addHelper();
    }
    List<String> input = types(kind == Kind.KEY ? "field" : "row");
    String functions =
        switch (kind) {
          case STEPS -> steps(input);
          case FOLD -> fold(input);
          case ORDER -> order(input);
          case KEY -> key(input);
          case PARTITION -> partition(input);
        };
    String source =
        """
        public static class %s extends Subject {
        public Object[] functions() {
        final int k = scale - 1; final String word = log.get(0);
        return new Object[] {%s};
        }
        %s}
        """
            .formatted(name, functions, members);
    return new Case(kind, name, input, source);
  }

  private List<String> types(String section) {
    return Stream.generate(() -> grammar.choose(section)).limit(1 + random.nextInt(3)).toList();
  }

  private void addHelper() {
    String type = grammar.choose("local");
    String name = grammar.newName();
    List<Variable> parameters = new ArrayList<>();
    types("local")
        .forEach(each -> parameters.add(new Variable(grammar.newName(), each, true, false)));
    StringJoiner declared = new StringJoiner(", ");
    StringJoiner given = new StringJoiner(", ");
    for (Variable parameter : parameters) {
      declared.add(grammar.javaType(parameter.type()) + " " + parameter.name());
      given.add("$" + parameter.type());
    }
    String leave = "return $" + type + ";";
    members.append(
        "private %s %s(%s) {%n%s}%n"
            .formatted(grammar.javaType(type), name, declared, body(parameters, leave, leave, 1)));
    grammar.add(type, 30, name + "(" + given + ")");
  }

  private String steps(List<String> input) {
    StringJoiner steps = new StringJoiner(",\n");
    List<String> row = input;
    for (int left = 1 + random.nextInt(5) / 2; left > 0; left--) {
      List<String> next = types("result");
      String kind = "FLAT_MAP";
      String function;
      int draw = random.nextInt(8);
      if (draw < 4) {
        kind = "MAP";
        function = returning(List.of(row), next);
      } else if (draw == 4) {
        kind = "FILTER";
        next = row;
        function = returning(List.of(row), List.of("boolean"));
      } else if (draw == 5) {
        String[] typeAndRule = grammar.choose("iterator").split(" ", 2);
        next = List.of(typeAndRule[0]);
        String leave = "return " + typeAndRule[1] + ";";
        function = function(List.of(row), "", leave, leave);
      } else {
        String add = "out.add(" + make(next) + ");";
        function =
            function(
                List.of(row),
                "List<Object> out = new ArrayList<>();\n",
                add,
                add + " return out.iterator();");
      }
      steps.add("step(\"%s\", %s)".formatted(kind, function));
      row = next;
    }
    return steps.toString();
  }

  /** A loop over the rows, with variables that last from row to row. */
  private String partition(List<String> input) {
    List<Variable> variables = new ArrayList<>();
    for (String type : types("local")) {
      variables.add(new Variable(grammar.newName(), type, true, false));
    }
    StringBuilder code = new StringBuilder("List<Object> out = new ArrayList<>();\n");
    for (Variable each : variables) {
      String value = grammar.fill("$" + each.type(), new Scope(List.of()), 0);
      code.append("%s %s = %s;%n".formatted(grammar.javaType(each.type()), each.name(), value));
    }
    code.append("for (Iterator<?> rest = (Iterator<?>) rows; rest.hasNext(); ) {\n");
    String add = "out.add(" + make(types("result")) + ");";
    String last = grammar.fill(add, new Scope(List.copyOf(variables)), 1);
    code.append("Object row = rest.next();\n").append(unpack("", input, "row", variables, true));
    code.append(body(variables, add, add, 1));
    return "(RowFunction) rows -> {%n%s}%n%s return out.iterator(); }".formatted(code, last);
  }

  private String fold(List<String> value) {
    List<String> state = types("result");
    return switch (random.nextInt(3)) {
      case 0 -> "fold(null, null,  %s)".formatted(returning(List.of(value, value), value));
      case 1 ->
          "fold(null,  %s, %s)"
              .formatted(returning(List.of(value), state), returning(List.of(state, value), state));
      default -> {
        List<String[]> zeros = types("zero").stream().map(rule -> rule.split(" ", 2)).toList();
        state = zeros.stream().map(zero -> zero[0]).toList();
        yield "fold(() -> %s, null,  %s)"
            .formatted(
                tuple(zeros.stream().map(zero -> zero[1]).toList()),
                returning(List.of(state, value), state));
      }
    };
  }

  /** Compares the same expressions of both rows, in ways that are right and ways that are not. */
  private String order(List<String> row) {
    List<Variable> parts = new ArrayList<>();
    StringBuilder code = new StringBuilder(unpack("A_", row, "A_row", parts, false));
    code.append(code.toString().replace("A_", "B_"));
    for (int fields = 1 + random.nextInt(3); fields > 0; fields--) {
      String[] typeAndRule = grammar.choose("comparison").split(" ", 2);
      String field = field(typeAndRule[0], parts);
      String other = random.nextInt(15) == 0 ? field(typeAndRule[0], parts) : field;
      String[] sides = {field, other.replace("A_", "B_")};
      int first = random.nextInt(2);
      String name = grammar.newName();
      code.append(
          "int %s = %s;%n%s%n"
              .formatted(
                  name,
                  typeAndRule[1].replace("LEFT", sides[first]).replace("RIGHT", sides[1 - first]),
                  grammar.choose("decision").replace("SIGN", name)));
    }
    return "order(%s, (A_row, B_row) -> {%n%sreturn 0;})".formatted(random.nextBoolean(), code);
  }

  /** An expression that is likely to depend on the row, and that leaves it as it is. */
  private String field(String type, List<Variable> parts) {
    String field = "";
    for (int tries = 0;
        (tries < 30 && !field.contains("A_")) || field.matches(".*\\.(next|merge)\\(.*");
        tries++) {
      field = grammar.fill("$" + type, new Scope(parts), tries / 2 % 2);
    }
    return field;
  }

  /** The hash is constant or of the first field alone, so that it agrees with every equals here. */
  private String key(List<String> row) {
    StringBuilder fields = new StringBuilder();
    StringBuilder copies = new StringBuilder();
    StringJoiner tests = new StringJoiner(" && ");
    List<Variable> parts = new ArrayList<>();
    String unpack = unpack("", row, "row", parts, false);
    for (Variable part : parts) {
      fields.append(grammar.javaType(part.type()) + " " + part.name() + ";\n");
      copies.append("key.%1$s = %1$s;\n".formatted(part.name()));
      String rule =
          tests.length() == 0
              ? "Objects.equals(LEFT, RIGHT)"
              : grammar.choose("equal" + part.type());
      tests.add(
          "(" + rule.replace("LEFT", part.name()).replace("RIGHT", "that." + part.name()) + ")");
    }
    members.append(
        """
        static final class Key implements java.io.Serializable {
        %spublic boolean equals(Object o) { %s Key that = (Key) o; return %s; }
        public int hashCode() { return %s; }
        }
        """
            .formatted(
                fields,
                grammar.choose("sameClass"),
                tests,
                grammar.choose("hash").replace("FIRST", parts.get(0).name())));
    return "(RowFunction) row -> {%n%sKey key = new Key();%n%sreturn key;}"
        .formatted(unpack, copies);
  }

  private String returning(List<List<String>> rows, List<String> result) {
    String leave = "return " + make(result) + ";";
    return function(rows, "", leave, leave);
  }

  /** As a lambda, an anonymous class or a method reference. */
  private String function(List<List<String>> rows, String start, String leave, String end) {
    int form = random.nextInt(4);
    List<Variable> variables = new ArrayList<>();
    if (form != 0) {
      variables.add(new Variable("k", "int", false, true));
      variables.add(new Variable("word", "String", false, true));
    }
    List<String> names = Stream.generate(grammar::newName).limit(rows.size()).toList();
    StringBuilder code = new StringBuilder("{\n" + start);
    for (int i = 0; i < rows.size(); i++) {
      code.append(unpack("", rows.get(i), names.get(i), variables, true));
    }
    code.append(body(variables, leave, end, 2)).append('}');
    String parameters =
        names.stream().map(name -> "Object " + name).collect(Collectors.joining(", ", "(", ")"));
    String face = rows.size() == 1 ? "RowFunction" : "RowCombiner";
    if (form == 0) {
      String name = grammar.newName();
      members.append("Object " + name + parameters + " throws Exception " + code + "\n");
      return "this::" + name;
    }
    return form == 1
        ? "new %s() { public Object apply%s throws Exception %s }".formatted(face, parameters, code)
        : parameters + " -> " + code;
  }

  private String body(List<Variable> variables, String leave, String end, int depth) {
    Scope scope = new Scope(variables, leave, false, depth);
    List<Variable> declared = new ArrayList<>();
    String statements = grammar.statements(scope, declared, random.nextInt(2 * depth + 2));
    return statements + grammar.fill(end, scope.with(declared), random.nextInt(4)) + "\n";
  }

  private String unpack(
      String prefix, List<String> types, String row, List<Variable> variables, boolean mayAssign) {
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < types.size(); i++) {
      String type = grammar.javaType(types.get(i));
      String name = prefix + grammar.newName();
      boolean isFinal = !mayAssign || random.nextBoolean();
      String part =
          types.size() == 1
              ? row
              : "((Tuple%d) %s)._%d%s"
                  .formatted(
                      types.size(), row, i + 1, release > 8 && types.size() == 2 ? "" : "()");
      code.append("%s %s = (%1$s) %s;%n".formatted(type, name, part));
      variables.add(new Variable(name, types.get(i), !isFinal, isFinal));
    }
    return code.toString();
  }

  private static String make(List<String> types) {
    return tuple(
        types.stream().map(type -> type.equals("String") ? "cap($String)" : "$" + type).toList());
  }

  private static String tuple(List<String> parts) {
    String all = String.join(", ", parts);
    return parts.size() == 1 ? all : "new Tuple%d<>(%s)".formatted(parts.size(), all);
  }
}
