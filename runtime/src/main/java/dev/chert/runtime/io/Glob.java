package dev.chert.runtime.io;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.PatternSyntaxException;

/** Hadoop's path patterns: {@code * ? [a-z] [^a-z] {a,b/c}}, and a backslash to escape. */
final class Glob {
  private Glob() {}

  static boolean isPattern(String path) {
    return indexOfUnescaped(path, "*?[{", 0) >= 0;
  }

  /** The existing paths that an absolute pattern matches, by name. */
  static NavigableSet<Path> matches(Path pattern) throws IOException {
    NavigableSet<Path> found = new TreeSet<>();
    for (String alternative : withoutBraces(pattern.toString())) {
      Path whole = Path.of(alternative);
      List<Path> candidates = List.of(whole.getRoot());
      for (Path component : whole) {
        candidates = descend(candidates, component.toString());
      }
      candidates.stream().filter(Files::exists).forEach(found::add);
    }
    return found;
  }

  static List<String> splitOutsideBraces(String list) {
    List<String> items = new ArrayList<>();
    int start = 0;
    for (int comma = nextOutsideBraces(list, ',', 0);
        comma >= 0;
        comma = nextOutsideBraces(list, ',', start)) {
      items.add(list.substring(start, comma));
      start = comma + 1;
    }
    items.add(list.substring(start));
    return items;
  }

  private static List<Path> descend(List<Path> parents, String component) throws IOException {
    List<Path> children = new ArrayList<>();
    for (Path parent : parents) {
      if (!isPattern(component)) {
        children.add(parent.resolve(unescape(component)));
      } else if (Files.isDirectory(parent)) {
        try (DirectoryStream<Path> matching =
            Files.newDirectoryStream(parent, component.replace("[^", "[!"))) {
          matching.forEach(children::add);
        } catch (PatternSyntaxException e) {
          throw new IOException("Illegal file pattern: " + e.getMessage(), e);
        }
      }
    }
    return children;
  }

  private static List<String> withoutBraces(String pattern) throws IOException {
    int open = indexOfUnescaped(pattern, "{", 0);
    if (open < 0) {
      return List.of(pattern);
    }
    int close = nextOutsideBraces(pattern, '}', open + 1);
    if (close < 0) {
      throw new IOException("Illegal file pattern: Unclosed group in " + pattern);
    }
    List<String> expanded = new ArrayList<>();
    for (String choice : splitOutsideBraces(pattern.substring(open + 1, close))) {
      expanded.addAll(
          withoutBraces(pattern.substring(0, open) + choice + pattern.substring(close + 1)));
    }
    return expanded;
  }

  private static int nextOutsideBraces(String text, char wanted, int from) {
    int depth = 0;
    for (int i = indexOfUnescaped(text, "{,}", from);
        i >= 0;
        i = indexOfUnescaped(text, "{,}", i + 1)) {
      char c = text.charAt(i);
      if (c == wanted && depth == 0) {
        return i;
      }
      depth = c == '{' ? depth + 1 : c == '}' ? Math.max(0, depth - 1) : depth;
    }
    return -1;
  }

  private static int indexOfUnescaped(String text, String anyOf, int from) {
    for (int i = from; i < text.length(); i += text.charAt(i) == '\\' ? 2 : 1) {
      if (anyOf.indexOf(text.charAt(i)) >= 0) {
        return i;
      }
    }
    return -1;
  }

  private static String unescape(String component) {
    return component.indexOf('\\') < 0 ? component : component.replaceAll("\\\\(.)", "$1");
  }
}
