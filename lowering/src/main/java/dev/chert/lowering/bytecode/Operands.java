package dev.chert.lowering.bytecode;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** The declared types of the references on a method's stack, and where they come from. */
public final class Operands {
  /** Where two paths meet, the later of these stands for both. */
  public enum Origin {
    NULL,
    /** A new object, or the {@code this} of an {@code equals} or {@code compareTo}. */
    OWN,
    /** Read from an atomic variable. */
    ATOMIC,
    STATIC_FIELD,
    OTHER,
    /** An argument of the method, what a field has kept of one, or an element of either. */
    PARAMETER
  }

  /** One reference. */
  public static final class Operand extends BasicValue {
    private final Origin origin;
    private final @Nullable FieldInsnNode source;

    private Operand(Type type, Origin origin) {
      this(type, origin, null);
    }

    private Operand(Type type, Origin origin, @Nullable FieldInsnNode source) {
      super(type);
      this.origin = origin;
      this.source = source;
    }

    /** The field that it was read from, if it was. */
    public @Nullable FieldInsnNode source() {
      return source;
    }

    public Origin origin() {
      return origin;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Operand that && origin == that.origin && super.equals(that);
    }

    @Override
    public int hashCode() {
      return Objects.hash(getType(), origin);
    }
  }

  private static final Type OBJECT = Type.getType(Object.class);

  private final MethodCode code;
  private final Predicate<FieldInsnNode> keepsArguments;
  private Frame<BasicValue> @Nullable [] frames;

  /** The method is analysed when it is first asked about. */
  public Operands(MethodCode code, Predicate<FieldInsnNode> keepsArguments) {
    this.keepsArguments = keepsArguments;
    this.code = code;
  }

  /**
   * The references among the top {@code count} values before an instruction; none if it is dead.
   */
  public List<Operand> before(int position, int count) {
    Frame<BasicValue> frame = frames()[code.node().instructions.indexOf(code.at(position))];
    return frame == null
        ? List.of()
        : IntStream.range(frame.getStackSize() - count, frame.getStackSize())
            .mapToObj(frame::getStack)
            .filter(Operand.class::isInstance)
            .map(Operand.class::cast)
            .toList();
  }

  public static boolean isAtomic(MethodInsnNode call) {
    return call.owner.startsWith("java/util/concurrent/atomic/")
        || call.owner.equals("java/lang/invoke/VarHandle");
  }

  /** Whether it may put an element into a collection of the JDK's or Scala's, or take one out. */
  public static boolean isOnContainer(MethodInsnNode call) {
    return call.getOpcode() != Opcodes.INVOKESTATIC
        && (call.owner.startsWith("java/util/") || call.owner.startsWith("scala/collection/"));
  }

  private Frame<BasicValue>[] frames() {
    try {
      if (frames == null) {
        frames =
            new Analyzer<>(new Tracer(code.node(), keepsArguments))
                .analyze(Type.getInternalName(code.owner()), code.node());
      }
      return frames;
    } catch (AnalyzerException e) {
      throw new LinkageError("Invalid bytecode at " + code.location(0), e);
    }
  }

  private static final class Tracer extends BasicInterpreter {
    private final MethodNode method;
    private final Predicate<FieldInsnNode> keepsArguments;

    Tracer(MethodNode method, Predicate<FieldInsnNode> keepsArguments) {
      super(Opcodes.ASM9);
      this.keepsArguments = keepsArguments;
      this.method = method;
    }

    @Override
    public @Nullable BasicValue newValue(@Nullable Type type) {
      return type != null && type.getSort() >= Type.ARRAY
          ? new Operand(type, Origin.OTHER)
          : super.newValue(type);
    }

    @Override
    public @Nullable BasicValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
      boolean takesShortcut = method.name.equals("equals") || method.name.equals("compareTo");
      Origin self = takesShortcut ? Origin.OWN : Origin.OTHER;
      return from(isInstanceMethod && local == 0 ? self : Origin.PARAMETER, newValue(type));
    }

    @Override
    public @Nullable BasicValue newOperation(AbstractInsnNode instruction)
        throws AnalyzerException {
      Origin origin =
          switch (instruction.getOpcode()) {
            case Opcodes.ACONST_NULL -> Origin.NULL;
            case Opcodes.NEW -> Origin.OWN;
            case Opcodes.GETSTATIC -> Origin.STATIC_FIELD;
            default -> Origin.OTHER;
          };
      return from(origin, super.newOperation(instruction));
    }

    @Override
    public @Nullable BasicValue unaryOperation(AbstractInsnNode instruction, BasicValue value)
        throws AnalyzerException {
      BasicValue result = super.unaryOperation(instruction, value);
      if (instruction instanceof FieldInsnNode read && result instanceof Operand held) {
        Origin origin = keepsArguments.test(read) ? Origin.PARAMETER : Origin.OTHER;
        return new Operand(held.getType(), origin, read);
      }
      return instruction.getOpcode() == Opcodes.CHECKCAST && value instanceof Operand cast
          ? from(cast.origin, result)
          : result;
    }

    @Override
    public @Nullable BasicValue binaryOperation(
        AbstractInsnNode instruction, BasicValue first, BasicValue second)
        throws AnalyzerException {
      if (instruction.getOpcode() != Opcodes.AALOAD || !(first instanceof Operand array)) {
        return super.binaryOperation(instruction, first, second);
      }
      Type type = array.getType();
      return new Operand(
          type.getSort() == Type.ARRAY ? Type.getType(type.getDescriptor().substring(1)) : OBJECT,
          array.origin == Origin.PARAMETER ? Origin.PARAMETER : Origin.OTHER);
    }

    @Override
    public @Nullable BasicValue naryOperation(
        AbstractInsnNode instruction, List<? extends BasicValue> values) throws AnalyzerException {
      BasicValue result = super.naryOperation(instruction, values);
      if (instruction instanceof MethodInsnNode call && isAtomic(call)) {
        return from(Origin.ATOMIC, result);
      }
      return instruction instanceof MethodInsnNode call
              && isOnContainer(call)
              && values.get(0) instanceof Operand container
              && container.origin == Origin.PARAMETER
          ? from(Origin.PARAMETER, result)
          : result;
    }

    @Override
    public BasicValue merge(BasicValue first, BasicValue second) {
      if (!(first instanceof Operand a && second instanceof Operand b)) {
        return first.equals(second) ? first : BasicValue.UNINITIALIZED_VALUE;
      }
      Operand earlier = a.origin.compareTo(b.origin) < 0 ? a : b;
      Operand later = earlier.equals(a) ? b : a;
      boolean keepsType =
          a.getType().equals(b.getType())
              || earlier.origin == Origin.NULL
              || (earlier.origin == Origin.OWN && later.origin != Origin.OWN);
      return keepsType ? later : new Operand(OBJECT, later.origin);
    }

    private static @Nullable BasicValue from(Origin origin, @Nullable BasicValue value) {
      return value instanceof Operand reference ? new Operand(reference.getType(), origin) : value;
    }
  }
}
