package dev.chert.lowering.bytecode;

import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Says where a user wrote a function, for explaining. */
public final class Sources {
  private static final Set<String> ENTRY_POINTS = Set.of("call", "apply", "compare");

  /** Adapters are nested only a few deep. */
  private static final int DEEPEST = 4;

  private Sources() {}

  /** Looks through the engine's adapters for the user's function. */
  public static String of(Object function) {
    try {
      return Objects.requireNonNullElse(find(function, 0), "built in");
    } catch (Refusal | IllegalAccessException e) {
      return function.getClass().getName();
    }
  }

  private static @Nullable String find(Object function, int depth) throws IllegalAccessException {
    Class<?> type = function.getClass();
    SerializedLambda lambda = ClosedObjects.lambda(function);
    if (Authors.isUsers(type)) {
      return lambda == null ? ofClass(type) : ofLambda(lambda, type);
    }
    List<@Nullable Object> parts = new ArrayList<>();
    for (int i = 0; lambda != null && i < lambda.getCapturedArgCount(); i++) {
      parts.add(lambda.getCapturedArg(i));
    }
    for (Field field : type.getDeclaredFields()) {
      if (lambda == null && !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
        parts.add(field.get(function));
      }
    }
    for (Object part : parts) {
      String source = part == null || depth == DEEPEST ? null : find(part, depth + 1);
      if (source != null) {
        return source;
      }
    }
    return null;
  }

  private static String ofLambda(SerializedLambda lambda, Class<?> type) {
    Class<?> owner = ClassFile.load(Type.getObjectType(lambda.getImplClass()), type);
    ClassFile.Member method =
        Authors.isUsers(owner)
            ? ClassFile.of(owner)
                .declared(lambda.getImplMethodName(), lambda.getImplMethodSignature())
            : null;
    return method == null || method.is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)
        ? owner.getSimpleName() + "::" + lambda.getImplMethodName()
        : method.code().location(0);
  }

  private static String ofClass(Class<?> type) {
    return ClassFile.of(type).members().stream()
        .filter(method -> ENTRY_POINTS.contains(method.name()) && !method.is(Opcodes.ACC_BRIDGE))
        .findFirst()
        .map(method -> method.code().location(0))
        .orElse(type.getName());
  }
}
