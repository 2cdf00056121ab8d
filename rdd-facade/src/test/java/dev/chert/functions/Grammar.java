package dev.chert.functions;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes random, well-typed Java by the rules in {@code grammar.txt}, which explains them. */
final class Grammar {
  private static final Pattern RULE = Pattern.compile(" +(?:(\\d+)\\* )?(?:@(\\d+) )?(.*)");
  private static final Pattern HOLE = Pattern.compile("\\$(=|@|fn\\.)?([A-Za-z]+)(?::(\\w+))?");

  /** So that a rule can be made rarer than one that gives no weight. */
  private static final int USUAL_WEIGHT = 10;

  private static final List<String> LINES = readLines();

  private record Rule(int weight, String text) {}

  record Variable(String name, String type, boolean isAssignable, boolean isFinal) {}

  /** What a piece of code may use. {@code leave} is the statement that gives a result. */
  record Scope(List<Variable> variables, String leave, boolean isInLoop, int blocksLeft) {
    Scope(List<Variable> variables) {
      this(variables, "", false, 0);
    }

    Scope with(List<Variable> more) {
      List<Variable> all = new ArrayList<>(variables);
      all.addAll(more);
      return new Scope(all, leave, isInLoop, blocksLeft);
    }
  }

  private final Random random;
  private final Map<String, List<Rule>> rules = new HashMap<>();
  private final Map<String, String> javaTypes = new HashMap<>();
  private int names;

  Grammar(Random random, int release) {
    this.random = random;
    String section = "";
    for (String line : LINES) {
      Matcher rule = RULE.matcher(line);
      if (!rule.matches()) {
        String[] header = line.split(" = ", 2);
        section = header[0];
        javaTypes.put(section, header[header.length - 1]);
      } else if (rule.group(2) == null || Integer.parseInt(rule.group(2)) <= release) {
        int weight = rule.group(1) == null ? USUAL_WEIGHT : Integer.parseInt(rule.group(1));
        add(section, weight, rule.group(3));
      }
    }
  }

  void add(String section, int weight, String rule) {
    rules.computeIfAbsent(section, key -> new ArrayList<>()).add(new Rule(weight, rule));
  }

  String javaType(String type) {
    return javaTypes.get(type);
  }

  String newName() {
    return "v" + names++;
  }

  /** One of a section's rules, with its holes left open. */
  String choose(String section) {
    return choose(rules.get(section));
  }

  /** Fills the holes, with rules nested at most {@code depth} deep. */
  String fill(String rule, Scope scope, int depth) {
    Map<String, Variable> bound = new HashMap<>();
    return HOLE.matcher(rule)
        .replaceAll(hole -> Matcher.quoteReplacement(fill(hole, scope, bound, depth)));
  }

  /** Statements. The variables that they declare are added to {@code declared}. */
  String statements(Scope scope, List<Variable> declared, int count) {
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < count; i++) {
      Scope here = scope.with(declared);
      if (random.nextInt(5) < 2) {
        String type = choose("local");
        boolean isFinal = random.nextInt(3) == 0;
        declared.add(new Variable(newName(), type, !isFinal, isFinal));
        String name = declared.get(declared.size() - 1).name;
        code.append(javaType(type) + " " + name + " = " + expression(type, here, 2) + ";");
      } else {
        String kind = scope.blocksLeft > 0 && random.nextBoolean() ? "compound" : "statement";
        kind = here.isInLoop && random.nextInt(8) == 0 ? "jump" : kind;
        code.append(fill(fitting(kind, here), here, 1 + random.nextInt(2)));
      }
      code.append('\n');
    }
    return code.toString();
  }

  private String fill(MatchResult hole, Scope scope, Map<String, Variable> bound, int depth) {
    String mode = String.valueOf(hole.group(1));
    String name = hole.group(2);
    if (name.length() == 1) {
      return bound.computeIfAbsent(
              name, key -> new Variable(newName(), hole.group(3), false, !name.equals("i")))
          .name;
    }
    Scope inner = scope.with(List.copyOf(bound.values()));
    if (name.equals("block") || name.equals("loop")) {
      boolean isInLoop = scope.isInLoop || name.equals("loop");
      inner = new Scope(inner.variables, scope.leave, isInLoop, scope.blocksLeft - 1);
      return "{\n" + statements(inner, new ArrayList<>(), 1 + random.nextInt(3)) + "}";
    } else if (name.equals("leave")) {
      return fill(scope.leave, scope, 1);
    }
    return switch (mode) {
      case "=", "@" -> latest(candidates(scope, name, mode.equals("=")));
      case "fn." -> {
        List<Variable> finals = inner.variables.stream().filter(Variable::isFinal).toList();
        bound.clear();
        yield expression(name, new Scope(finals), Math.max(depth, random.nextInt(2)));
      }
      default -> expression(name, scope, depth);
    };
  }

  private String expression(String type, Scope scope, int depth) {
    List<Variable> variables = candidates(scope, type, false);
    boolean isLast = depth <= 0 || random.nextInt(4) == 0;
    if (isLast && !variables.isEmpty() && random.nextInt(8) > 0) {
      return latest(variables);
    }
    // The last rule on a branch has no holes but for variables.
    List<Rule> options =
        rules.get(type).stream()
            .filter(rule -> fits(rule, scope) && isLast != hasExpression(rule))
            .toList();
    return "(" + fill(choose(options), scope, depth - 1) + ")";
  }

  private String fitting(String section, Scope scope) {
    return choose(rules.get(section).stream().filter(rule -> fits(rule, scope)).toList());
  }

  private static boolean hasExpression(Rule rule) {
    return HOLE.matcher(rule.text).results().anyMatch(hole -> hole.group(1) == null);
  }

  private static boolean fits(Rule rule, Scope scope) {
    return HOLE.matcher(rule.text)
        .results()
        .filter(hole -> "=".equals(hole.group(1)) || "@".equals(hole.group(1)))
        .noneMatch(hole -> candidates(scope, hole.group(2), hole.group(1).equals("=")).isEmpty());
  }

  private static List<Variable> candidates(Scope scope, String type, boolean toAssign) {
    return scope.variables.stream()
        .filter(each -> type.equals(each.type) && (each.isAssignable || !toAssign))
        .toList();
  }

  /** Favors what was declared last, such as a loop's own variable. */
  private String latest(List<Variable> variables) {
    int count = variables.size();
    return variables.get(Math.max(random.nextInt(count), random.nextInt(count))).name;
  }

  private String choose(List<Rule> options) {
    int left = random.nextInt(options.stream().mapToInt(Rule::weight).sum());
    for (int i = 0; ; i++) {
      left -= options.get(i).weight;
      if (left < 0) {
        return options.get(i).text;
      }
    }
  }

  private static List<String> readLines() {
    try (InputStream file = Grammar.class.getResourceAsStream("grammar.txt")) {
      return new String(file.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
