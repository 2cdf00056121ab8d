package dev.chert.lowering.symbolic;

import dev.chert.lowering.bytecode.Authors;
import dev.chert.lowering.bytecode.ClassFile;
import dev.chert.lowering.bytecode.MethodCode;
import dev.chert.lowering.shape.Shape;
import dev.chert.vector.column.Lane;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import dev.chert.vector.program.Op;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The instructions that do not jump, and the conditions of those that do. */
final class Instructions implements Opcodes {
  /** The JVM numbers its arithmetic by operator, and within that by type in this order. */
  private static final List<Lane> NUMBERS = List.of(Lane.INT, Lane.LONG, Lane.FLOAT, Lane.DOUBLE);

  private static final List<Op> ARITHMETIC =
      List.of(Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.DIVIDE, Op.REMAINDER);
  private static final List<Op> BITWISE =
      List.of(Op.SHIFT_LEFT, Op.SHIFT_RIGHT, Op.SHIFT_RIGHT_UNSIGNED, Op.AND, Op.OR, Op.XOR);
  private static final List<Class<?>> NEW_ARRAYS =
      List.of(
          boolean[].class,
          char[].class,
          float[].class,
          double[].class,
          byte[].class,
          short[].class,
          int[].class,
          long[].class);

  private final Machine machine;
  private final Exprs exprs;
  private final MethodCode method;
  private final Identity identity;

  Instructions(Machine machine, MethodCode method, List<Value> arguments) {
    this.machine = machine;
    this.exprs = machine.exprs;
    this.method = method;
    this.identity = new Identity(machine, method, arguments);
  }

  /** Pops a jump's operands, and returns whether it is taken. */
  Expr condition(int opcode, Activation state) {
    if (opcode == GOTO) {
      return exprs.of(true);
    } else if (opcode == IFNULL
        || opcode == IFNONNULL
        || opcode == IF_ACMPEQ
        || opcode == IF_ACMPNE) {
      Value second = opcode == IFNULL || opcode == IFNONNULL ? Value.NULL : state.pop();
      Expr same = identity.same(state.world, state.pop(), second);
      return opcode == IFNULL || opcode == IF_ACMPEQ ? same : exprs.not(same);
    } else if (opcode < IFEQ || opcode > IF_ICMPLE) {
      throw Abandon.because("uses a subroutine");
    }
    Expr b = opcode <= IFLE ? exprs.of(0) : state.popExpr();
    Expr a = state.popExpr();
    // They come in pairs, each a test and its opposite: equal, less, greater.
    int test = (opcode - IFEQ) % 6;
    Expr holds = test < 2 ? exprs.equal(a, b) : test < 4 ? exprs.less(a, b) : exprs.less(b, a);
    return test % 2 == 0 ? holds : exprs.not(holds);
  }

  void execute(AbstractInsnNode instruction, Activation state) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof VarInsnNode access && opcode <= ALOAD) {
      state.push(Objects.requireNonNull(state.locals[access.var]));
    } else if (instruction instanceof VarInsnNode access) {
      state.locals[access.var] = state.pop();
    } else if (instruction instanceof IincInsnNode increment) {
      Expr old = Machine.exprOf(Objects.requireNonNull(state.locals[increment.var]));
      state.locals[increment.var] = new Value.Primitive(exprs.add(old, exprs.of(increment.incr)));
    } else if (instruction instanceof MethodInsnNode call) {
      invoke(call, state);
    } else if (instruction instanceof InvokeDynamicInsnNode call) {
      List<Value> arguments = state.pop(Type.getArgumentCount(call.desc));
      state.push(new CallSites(machine, method.owner(), call).link(state.world, arguments));
    } else if (instruction instanceof FieldInsnNode access) {
      accessField(access, state);
    } else if (instruction instanceof TypeInsnNode typed) {
      useType(typed, state);
    } else if (instruction instanceof LdcInsnNode load) {
      state.push(constant(load.cst));
    } else if (instruction instanceof IntInsnNode withOperand) {
      state.push(
          opcode == NEWARRAY
              ? machine.sequences.newArray(
                  state.world, NEW_ARRAYS.get(withOperand.operand - T_BOOLEAN), state.popExpr())
              : constant(withOperand.operand));
    } else if (opcode >= POP && opcode <= SWAP) {
      shuffle(opcode, state);
    } else if (opcode >= IADD && opcode <= DCMPG) {
      state.push(compute(opcode, state));
    } else {
      executePlain(opcode, state);
    }
  }

  private void executePlain(int opcode, Activation state) {
    if (opcode == ACONST_NULL) {
      state.push(Value.NULL);
    } else if (opcode >= ICONST_M1 && opcode <= ICONST_5) {
      state.push(exprs.of(opcode - ICONST_0));
    } else if (opcode == LCONST_0 || opcode == LCONST_1) {
      state.push(exprs.of((long) opcode - LCONST_0));
    } else if (opcode >= FCONST_0 && opcode <= FCONST_2) {
      state.push(exprs.constant((float) (opcode - FCONST_0)));
    } else if (opcode == DCONST_0 || opcode == DCONST_1) {
      state.push(exprs.constant((double) (opcode - DCONST_0)));
    } else if (opcode >= IALOAD && opcode <= SALOAD) {
      Expr index = state.popExpr();
      state.push(machine.sequences.get(state.world, state.pop(), index));
    } else if (opcode >= IASTORE && opcode <= SASTORE) {
      Value element = state.pop();
      Expr index = state.popExpr();
      machine.sequences.set(state.world, state.pop(), index, element);
    } else if (opcode == ARRAYLENGTH) {
      state.push(machine.sequences.size(state.world, state.pop()));
    } else if (opcode == ATHROW) {
      throw Abandon.throwing();
    } else if (opcode != NOP) {
      throw Abandon.because(opcode == MULTIANEWARRAY ? "makes an array of arrays" : "synchronizes");
    }
  }

  private static void shuffle(int opcode, Activation state) {
    if (opcode == POP || opcode == POP2) {
      state.popSlots(opcode - POP + 1);
      return;
    }
    List<Value> top = state.popSlots(opcode == SWAP ? 1 : (opcode - DUP) / 3 + 1);
    List<Value> below = state.popSlots(opcode == SWAP ? 1 : (opcode - DUP) % 3);
    state.stack.addAll(top);
    state.stack.addAll(below);
    if (opcode != SWAP) {
      state.stack.addAll(top);
    }
  }

  private Expr compute(int opcode, Activation state) {
    Expr b = state.popExpr();
    if (opcode <= DREM) {
      return arithmetic(state.world, ARITHMETIC.get((opcode - IADD) / 4), state.popExpr(), b);
    } else if (opcode <= DNEG) {
      return exprs.negate(b);
    } else if (opcode <= LXOR) {
      return exprs.binary(BITWISE.get((opcode - ISHL) / 2), state.popExpr(), b);
    } else if (opcode <= D2F) {
      int from = (opcode - I2L) / 3;
      int to = (opcode - I2L) % 3;
      return exprs.convert(b, NUMBERS.get(to >= from ? to + 1 : to));
    } else if (opcode <= I2S) {
      return narrow(
          exprs,
          b,
          opcode == I2B
              ? Shape.Scalar.BYTE
              : opcode == I2C ? Shape.Scalar.CHAR : Shape.Scalar.SHORT);
    }
    Expr a = state.popExpr();
    if (a == b && machine.assumeEqualToItself(a)) {
      return exprs.of(0);
    }
    // The two kinds of comparison differ in what they make of NaN.
    return opcode == FCMPL || opcode == DCMPL
        ? exprs.select(
            exprs.less(b, a),
            exprs.of(1),
            exprs.select(exprs.equal(a, b), exprs.of(0), exprs.of(-1)))
        : exprs.select(exprs.less(a, b), exprs.of(-1), exprs.not(exprs.equal(a, b)));
  }

  /** Java's cast of any number to a primitive type. */
  static Expr narrow(Exprs exprs, Expr number, Shape.Scalar type) {
    Expr value = exprs.convert(number, type.lane());
    if (type == Shape.Scalar.CHAR) {
      return exprs.binary(Op.AND, value, exprs.of(0xFFFF));
    } else if (type == Shape.Scalar.BYTE || type == Shape.Scalar.SHORT) {
      Expr dropped = exprs.of(type == Shape.Scalar.BYTE ? 24 : 16);
      return exprs.binary(Op.SHIFT_RIGHT, exprs.binary(Op.SHIFT_LEFT, value, dropped), dropped);
    }
    return value;
  }

  private Expr arithmetic(World world, Op op, Expr a, Expr b) {
    if (!a.isInteger() || (op != Op.DIVIDE && op != Op.REMAINDER)) {
      return exprs.binary(op, a, b);
    }
    Expr isZero = exprs.equal(b, exprs.zero(b.type()));
    machine.code.require(world, exprs.not(isZero));
    // The expression may be evaluated for rows that never came this way.
    return exprs.binary(op, a, exprs.select(isZero, exprs.convert(exprs.of(1), b.type()), b));
  }

  private Value constant(Object constant) {
    if (constant instanceof Number number) {
      return new Value.Primitive(exprs.constant(number));
    } else if (constant instanceof Type type && type.getSort() != Type.METHOD) {
      return machine.constants.of(ClassFile.load(type, method.owner()), true);
    } else if (constant instanceof String text) {
      return machine.constants.of(text.intern(), true);
    }
    throw Abandon.because("loads a dynamic constant");
  }

  private void invoke(MethodInsnNode call, Activation state) {
    int opcode = call.getOpcode();
    List<Value> arguments =
        state.pop(Type.getArgumentCount(call.desc) + (opcode == INVOKESTATIC ? 0 : 1));
    Class<?> owner = load(call.owner);
    if (call.name.equals("<init>") && machine.calls.isMadeByFactory(arguments.get(0))) {
      List<Value> rest = arguments.subList(1, arguments.size());
      state.replace(arguments.get(0), machine.calls.construct(state.world, owner, call.desc, rest));
      return;
    }
    Value result =
        machine.calls.invoke(state.world, opcode, owner, call.name, call.desc, arguments);
    if (!call.desc.endsWith("V")) {
      state.push(result);
    }
  }

  private void accessField(FieldInsnNode access, Activation state) {
    Field field = ClassFile.field(load(access.owner), access.name);
    switch (access.getOpcode()) {
      case GETSTATIC -> state.push(machine.constants.read(field, null));
      case GETFIELD -> state.push(machine.heap.get(state.world, state.pop(), field));
      case PUTFIELD -> {
        Value value = state.pop();
        machine.heap.set(state.world, state.pop(), field, value);
      }
      default -> throw Abandon.because("writes the static field " + Heap.nameOf(field));
    }
  }

  private void useType(TypeInsnNode instruction, Activation state) {
    World world = state.world;
    Class<?> type = load(instruction.desc);
    if (instruction.getOpcode() == NEW && Throwable.class.isAssignableFrom(type)) {
      throw atException(type, instruction);
    }
    switch (instruction.getOpcode()) {
      case NEW -> state.push(machine.heap.allocate(world, type));
      case ANEWARRAY ->
          state.push(machine.sequences.newArray(world, type.arrayType(), state.popExpr()));
      case CHECKCAST -> state.push(machine.heap.cast(world, state.pop(), type));
      default -> state.push(machine.heap.isInstance(world, state.pop(), type));
    }
  }

  /** A library makes an exception only to throw it. A program may log it, or keep it and go on. */
  private Abandon atException(Class<?> type, AbstractInsnNode allocation) {
    if (type == Unmodelled.class) {
      return Abandon.because("uses a library method in a rare way");
    }
    return !Authors.isUsers(method.owner()) || isThrownAtOnce(allocation)
        ? Abandon.throwing()
        : Abandon.because("makes a " + type.getName());
  }

  private static boolean isThrownAtOnce(AbstractInsnNode allocation) {
    int unfinished = 1;
    for (var next = allocation.getNext(); next != null; next = next.getNext()) {
      if (unfinished == 0 && next.getOpcode() >= 0) {
        return next.getOpcode() == ATHROW;
      } else if (next.getOpcode() == NEW) {
        unfinished++;
      } else if (next instanceof MethodInsnNode call && call.name.equals("<init>")) {
        unfinished--;
      }
    }
    return false;
  }

  private Class<?> load(String internalName) {
    return ClassFile.load(Type.getObjectType(internalName), method.owner());
  }
}
