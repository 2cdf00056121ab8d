package dev.chert.lowering;

import dev.chert.lowering.bytecode.Authors;
import dev.chert.lowering.bytecode.ClassFile;
import dev.chert.lowering.bytecode.MethodCode;
import dev.chert.lowering.bytecode.Operands;
import dev.chert.lowering.bytecode.Operands.Operand;
import dev.chert.lowering.bytecode.Operands.Origin;
import dev.chert.lowering.bytecode.Shortcuts;
import dev.chert.lowering.shape.JdkValue;
import dev.chert.lowering.shape.Layout;
import dev.chert.lowering.shape.Shape;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The instructions of one method that could tell a value from an equal copy, or pass one on. */
final class IdentitySites {
  private final MethodCode code;
  private final Operands operands;

  IdentitySites(MethodCode code, Predicate<FieldInsnNode> keepsArguments) {
    this.code = code;
    this.operands = new Operands(code, keepsArguments);
  }

  /** By the rule for the program's own code, where any reference may be a row. */
  boolean testsValues(int position) {
    if (code.at(position) instanceof MethodInsnNode call) {
      return (call.owner + call.name).toLowerCase(Locale.ROOT).contains("identityhash")
          || call.name.equals("toIdentityString")
          || (comparesAndSets(call) && expectsValue(position, call));
    }
    return !comparedValues(position).isEmpty();
  }

  /**
   * By the rule for a library. Only its arguments, now or earlier, can be rows, and not those
   * declared with a library's type. Its static fields are markers of its own, and it compares rows
   * with {@code ==} before it compares them properly.
   */
  boolean testsArguments(int position) {
    List<Operand> both = comparedValues(position);
    List<Origin> origins = both.stream().map(Operand::origin).toList();
    return origins.contains(Origin.PARAMETER)
        && both.stream().map(each -> load(each.getType())).noneMatch(IdentitySites::hasAuthor)
        && !origins.contains(Origin.STATIC_FIELD)
        && !new Shortcuts(code, position).isLikely();
  }

  /** Whether a call's declared parameters could take a value, or an array of values. */
  boolean takesValue(MethodInsnNode call) {
    return Stream.of(Type.getArgumentTypes(call.desc)).anyMatch(this::mayHoldValue);
  }

  boolean passesArgument(int position, MethodInsnNode call) {
    return argumentsOf(position, call).stream().anyMatch(this::isArgument);
  }

  /** The field that the instruction puts an argument into, or into whose array or collection. */
  @Nullable FieldInsnNode keeperOfArgument(int position) {
    AbstractInsnNode instruction = code.at(position);
    int count =
        instruction instanceof MethodInsnNode call && Operands.isOnContainer(call)
            ? 1 + Type.getArgumentCount(call.desc)
            : instruction.getOpcode() == Opcodes.AASTORE
                ? 3
                : instruction.getOpcode() == Opcodes.PUTFIELD ? 2 : 0;
    List<Operand> used = count < 2 ? List.of() : operands.before(position, count);
    if (used.stream().skip(1).noneMatch(this::isArgument)) {
      return null;
    }
    return instruction instanceof FieldInsnNode write ? write : used.get(0).source();
  }

  String location(int position) {
    return code.location(position);
  }

  /** Null if the class is missing, so that the code cannot run. */
  @Nullable Class<?> load(Type type) {
    try {
      return ClassFile.load(type, code.owner());
    } catch (TypeNotPresentException | LinkageError missing) {
      return null;
    }
  }

  private boolean isArgument(Operand operand) {
    return operand.origin() == Origin.PARAMETER && mayHoldValue(operand.getType());
  }

  /** Both operands, or none. */
  private List<Operand> comparedValues(int position) {
    int opcode = code.at(position).getOpcode();
    if (opcode != Opcodes.IF_ACMPEQ && opcode != Opcodes.IF_ACMPNE) {
      return List.of();
    }
    List<Operand> both = operands.before(position, 2);
    boolean matters =
        both.stream().allMatch(this::mayBeValue) && !new Shortcuts(code, position).isCertain();
    return matters ? both : List.of();
  }

  private static boolean hasAuthor(@Nullable Class<?> type) {
    return type != null && Authors.isUsers(type);
  }

  private static boolean comparesAndSets(MethodInsnNode call) {
    return Operands.isAtomic(call)
        && !call.owner.contains("Integer")
        && !call.owner.contains("Long")
        && call.name.toLowerCase(Locale.ROOT).contains("compareand");
  }

  /** The last two references are the expected one and the new one. A retry loop expects its own. */
  private boolean expectsValue(int position, MethodInsnNode call) {
    List<Operand> references = argumentsOf(position, call);
    Operand expected = references.size() < 2 ? null : references.get(references.size() - 2);
    return expected != null && expected.origin() != Origin.ATOMIC && mayBeValue(expected);
  }

  private List<Operand> argumentsOf(int position, MethodInsnNode call) {
    return operands.before(position, Type.getArgumentCount(call.desc));
  }

  private boolean mayHoldValue(Type type) {
    Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
    return element.getSort() == Type.OBJECT && mayBeValue(load(element));
  }

  private boolean mayBeValue(Operand operand) {
    return operand.origin() != Origin.NULL
        && operand.origin() != Origin.OWN
        && mayBeValue(load(operand.getType()));
  }

  /** Any other object has an identity that the operators preserve where it could be seen. */
  private static boolean mayBeValue(@Nullable Class<?> type) {
    if (type == null || type.isArray() || Enum.class.isAssignableFrom(type)) {
      return false;
    } else if (type == Object.class || Shape.Scalar.of(type) != null || JdkValue.of(type) != null) {
      return true;
    }
    try {
      return Modifier.isAbstract(type.getModifiers())
          ? Layout.isImmutable(type)
          : Layout.isOpen(type) && Layout.isValue(type);
    } catch (LinkageError missingClassOfAMember) {
      return false;
    }
  }
}
