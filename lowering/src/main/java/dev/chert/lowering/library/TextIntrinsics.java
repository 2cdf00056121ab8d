package dev.chert.lowering.library;

import dev.chert.lowering.symbolic.Code;
import dev.chert.lowering.symbolic.Intrinsics;
import dev.chert.lowering.symbolic.Machine;
import dev.chert.lowering.symbolic.Texts;
import dev.chert.lowering.symbolic.Value;
import dev.chert.vector.function.TextEdits;
import dev.chert.vector.function.TextIndexes;
import dev.chert.vector.function.TextSearch;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** String and StringBuilder, but for regular expressions. */
final class TextIntrinsics {
  private TextIntrinsics() {}

  static void register(Intrinsics table) {
    registerKernels(table);
    table
        .method(String.class, "toString")
        .lowersTo(call -> call.argument(0) instanceof Value.Text text ? text : null);
    table.method(String.class, "isEmpty").lowersTo(TextIntrinsics::isEmpty);
    table.method(String.class, "equals", Object.class).lowersTo(TextIntrinsics::isEqual);
    table.method(String.class, "toLowerCase", Locale.class).lowersTo(TextIntrinsics::changeCase);
    table.method(String.class, "toUpperCase", Locale.class).lowersTo(TextIntrinsics::changeCase);
    table
        .method(String.class, "concat", String.class)
        .lowersTo(call -> call.machine().texts.concat(call.world(), call.text(0), call.text(1)));
    table.allOverloads(String.class, "valueOf").lowersTo(call -> print(call, 0));
    table.model("java.lang.String", StringModel.class);

    table.allOverloads(StringBuilder.class, "<init>").lowersTo(TextIntrinsics::newBuilder);
    table.allOverloads(StringBuilder.class, "append").lowersTo(TextIntrinsics::append);
    table
        .method(StringBuilder.class, "toString")
        .lowersTo(call -> call.machine().texts.contentOf(call.world(), call.argument(0)));
    table.allOverloads(StringBuilder.class, "setLength").lowersTo(TextIntrinsics::truncate);
    table.model("java.lang.StringBuilder", BuilderModel.class);
  }

  private static void registerKernels(Intrinsics table) {
    Code.Purity pure = Code.Purity.PURE;
    Code.Purity checked = Code.Purity.CHECKED;
    Class<?> text = String.class;
    table.method(text, "length").lowersToKernel(pure, TextIndexes.class, "length");
    table.method(text, "charAt", int.class).lowersToKernel(checked, TextIndexes.class, "charAt");
    table.method(text, "substring", int.class).lowersToKernel(checked, TextIndexes.class, "suffix");
    table
        .method(text, "substring", int.class, int.class)
        .lowersToKernel(checked, TextIndexes.class, "substring");
    table
        .method(text, "indexOf", int.class, int.class)
        .lowersToKernel(pure, TextIndexes.class, "indexOfChar");
    table
        .method(text, "indexOf", text, int.class)
        .lowersToKernel(pure, TextIndexes.class, "indexOfText");
    table
        .method(text, "lastIndexOf", int.class)
        .lowersToKernel(pure, TextIndexes.class, "lastIndexOfChar");
    table
        .method(text, "lastIndexOf", text)
        .lowersToKernel(pure, TextIndexes.class, "lastIndexOfText");
    table
        .method(text, "contains", CharSequence.class)
        .lowersToKernel(pure, TextSearch.class, "contains");
    table.method(text, "startsWith", text).lowersToKernel(pure, TextSearch.class, "startsWith");
    table.method(text, "endsWith", text).lowersToKernel(pure, TextSearch.class, "endsWith");
    table
        .method(text, "equalsIgnoreCase", text)
        .lowersToKernel(pure, TextSearch.class, "equalsIgnoreCase");
    table.allOverloads(text, "compareTo").lowersToKernel(pure, TextSearch.class, "compareTo");
    table.method(text, "hashCode").lowersToKernel(pure, TextSearch.class, "hashCode");
    table.method(text, "trim").lowersToKernel(pure, TextEdits.class, "trim");
    table
        .method(text, "replace", CharSequence.class, CharSequence.class)
        .lowersToKernel(pure, TextEdits.class, "replace");
  }

  private static @Nullable Value isEmpty(Intrinsics.Call call) {
    return call.argument(0) instanceof Value.Text text
        ? new Value.Primitive(call.exprs().equal(text.length(), call.exprs().of(0)))
        : null;
  }

  private static @Nullable Value isEqual(Intrinsics.Call call) {
    Machine machine = call.machine();
    if (!(call.argument(0) instanceof Value.Text a)) {
      return null;
    } else if (Value.same(a, call.argument(1))) {
      return new Value.Primitive(machine.exprs.of(true));
    }
    return machine.fork(
        call.world(),
        Machine.exprOf(machine.heap.isInstance(call.world(), call.argument(1), String.class)),
        world -> {
          Value.Text b =
              machine.texts.of(world, machine.heap.cast(world, call.argument(1), String.class));
          return new Value.Primitive(
              machine.code.call(
                  world,
                  Code.Purity.PURE,
                  TextSearch.class,
                  "equals",
                  a.address(),
                  a.length(),
                  b.address(),
                  b.length()));
        },
        world -> new Value.Primitive(machine.exprs.of(false)));
  }

  private static @Nullable Value changeCase(Intrinsics.Call call) {
    if (call.argument(0) instanceof Value.Text text
        && call.argument(1) instanceof Value.Foreign locale
        && locale.known() != null) {
      return call.machine()
          .texts
          .call(
              call.world(),
              Code.Purity.PURE,
              TextEdits.class,
              call.name(),
              text.address(),
              text.length(),
              locale.reference());
    }
    return null;
  }

  /** For the overloads that take one value and print it; the others take arrays. */
  private static Value.@Nullable Text print(Intrinsics.Call call, int argument) {
    Class<?> type = call.parameterType(0);
    return call.arguments().size() == argument + 1 && !type.isArray()
        ? call.machine().texts.print(call.world(), call.argument(argument), type)
        : null;
  }

  private static Value newBuilder(Intrinsics.Call call) {
    Machine machine = call.machine();
    boolean hasText = !call.arguments().isEmpty() && !(call.argument(0) instanceof Value.Primitive);
    if (!call.arguments().isEmpty() && !hasText) {
      machine.code.require(
          call.world(), machine.exprs.not(machine.exprs.less(call.expr(0), machine.exprs.of(0))));
    }
    return machine.texts.newBuilder(
        call.world(), hasText ? call.text(0) : machine.texts.literal(""));
  }

  private static @Nullable Value append(Intrinsics.Call call) {
    Value.Text piece = takesCharacters(call) ? null : print(call, 1);
    if (piece == null) {
      return null;
    }
    call.machine().texts.append(call.world(), call.argument(0), piece);
    return call.argument(0);
  }

  /** Whether it reads a CharSequence whose {@code toString} may say something else. */
  private static boolean takesCharacters(Intrinsics.Call call) {
    return call.parameterType(0) == CharSequence.class && !printsItsCharacters(call.argument(1));
  }

  private static boolean printsItsCharacters(Value text) {
    return text instanceof Value.Choice choice
        ? printsItsCharacters(choice.yes()) && printsItsCharacters(choice.no())
        : text == Value.NULL
            || Value.classOf(text) == String.class
            || Value.classOf(text) == StringBuilder.class;
  }

  /** A length beyond the text's is left to the JDK, which pads it. */
  private static Value truncate(Intrinsics.Call call) {
    Texts texts = call.machine().texts;
    Value.Text text = texts.contentOf(call.world(), call.argument(0));
    texts.setContent(
        call.world(),
        call.argument(0),
        texts.call(
            call.world(),
            Code.Purity.CHECKED,
            TextIndexes.class,
            "substring",
            text.address(),
            text.length(),
            call.exprs().of(0),
            call.expr(1)));
    return Value.NULL;
  }

  /** The model of {@link String}. */
  static final class StringModel {
    private StringModel() {}

    static int indexOf(String text, int letter) {
      return text.indexOf(letter, 0);
    }

    static int indexOf(String text, String part) {
      return text.indexOf(part, 0);
    }

    static String toLowerCase(String text) {
      return text.toLowerCase(Locale.getDefault());
    }

    static String toUpperCase(String text) {
      return text.toUpperCase(Locale.getDefault());
    }

    static String replace(String text, char old, char replacement) {
      return text.replace(String.valueOf(old), String.valueOf(replacement));
    }

    static String[] split(String text, String regex) {
      return text.split(regex, 0);
    }

    static String join(CharSequence delimiter, CharSequence[] pieces) {
      return join(delimiter, Arrays.asList(pieces));
    }

    static String join(CharSequence delimiter, Iterable<? extends CharSequence> pieces) {
      String between = delimiter.toString();
      StringBuilder joined = new StringBuilder();
      boolean isFirst = true;
      for (CharSequence piece : pieces) {
        joined.append(isFirst ? "" : between).append(String.valueOf(piece));
        isFirst = false;
      }
      return joined.toString();
    }
  }

  /** The model of {@link StringBuilder}. */
  static final class BuilderModel {
    private BuilderModel() {}

    static int length(StringBuilder builder) {
      return builder.toString().length();
    }

    static boolean isEmpty(StringBuilder builder) {
      return builder.toString().isEmpty();
    }
  }
}
