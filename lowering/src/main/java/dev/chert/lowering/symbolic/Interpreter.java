package dev.chert.lowering.symbolic;

import dev.chert.lowering.bytecode.Authors;
import dev.chert.lowering.bytecode.MethodCode;
import dev.chert.lowering.bytecode.Refusal;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/**
 * Follows the control flow of one method. Instructions are visited in order, so all the paths that
 * meet at one are merged before it runs, and each runs once per round of its loop.
 */
final class Interpreter {
  private static final int RETURNED = Integer.MAX_VALUE;

  private final Machine machine;
  private final Exprs exprs;
  private final MethodCode method;
  private final Instructions instructions;
  private final List<Value> arguments;
  private final boolean isUsers;

  Interpreter(Machine machine, MethodCode method, List<Value> arguments) {
    this.machine = machine;
    this.exprs = machine.exprs;
    this.method = method;
    this.instructions = new Instructions(machine, method, arguments);
    this.arguments = arguments;
    this.isUsers = Authors.isUsers(method.owner());
  }

  Value run(World world) {
    Activation entry = new Activation(world.on(world.path), method.maxLocals());
    int local = 0;
    for (Value argument : arguments) {
      entry.locals[local] = argument;
      local += Activation.slotsOf(argument);
    }
    Activation returned = new Range(0, method.size() - 1).run(entry, false).get(RETURNED);
    if (returned == null) {
      throw Abandon.exhausted();
    }
    world.become(returned.world);
    world.path = Path.union(exprs, List.of(world.path));
    return returned.pop();
  }

  /** A method's body or a loop's. */
  private final class Range {
    private final int first;
    private final int last;
    private final TreeMap<Integer, Activation> pending = new TreeMap<>();
    private final TreeMap<Integer, Activation> exits = new TreeMap<>();

    Range(int first, int last) {
      this.first = first;
      this.last = last;
    }

    /** Returns the states that leave, by where they go. A loop's next round is at its first. */
    SortedMap<Integer, Activation> run(Activation entry, boolean isLoopBody) {
      pending.put(first, entry);
      while (!pending.isEmpty()) {
        Map.Entry<Integer, Activation> next = pending.pollFirstEntry();
        int position = next.getKey();
        Activation state = next.getValue();
        boolean startsLoop = method.loopEnd(position) >= 0 && !(isLoopBody && position == first);
        state.world.path = Path.union(exprs, List.of(state.world.path));
        machine.attempt(
            state.world, () -> startsLoop ? runLoop(position, state) : runBlock(position, state));
      }
      return exits;
    }

    private boolean runLoop(int head, Activation state) {
      int end = method.loopEnd(head);
      if (!pending.isEmpty() && pending.firstKey() <= end) {
        throw new Refusal("jumps into the middle of a loop at " + method.location(head));
      }
      forgetDeadLocals(state, head);
      new Loop(machine, state, !isUsers)
          .run(round -> new Range(head, end).run(round, true), head)
          .forEach(this::jump);
      return true;
    }

    private boolean runBlock(int start, Activation state) {
      for (int position = start; ; position++) {
        if (position > start && (method.isJumpTarget(position) || position > last)) {
          jump(position, state);
          return true;
        }
        machine.burn();
        if (isUsers) {
          machine.reach(method, position);
        }
        AbstractInsnNode instruction = method.at(position);
        int opcode = instruction.getOpcode();
        if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
          Activation returned = new Activation(state.world, 0);
          returned.push(opcode == Opcodes.RETURN ? Value.NULL : state.pop());
          jump(RETURNED, returned);
          return true;
        } else if (instruction instanceof JumpInsnNode jump) {
          Expr taken = instructions.condition(opcode, state);
          Activation rest = branch(state, taken, method.positionOf(jump.label));
          if (rest != null) {
            jump(position + 1, rest);
          }
          return true;
        } else if (opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH) {
          runSwitch(instruction, state);
          return true;
        }
        instructions.execute(instruction, state);
      }
    }

    private void runSwitch(AbstractInsnNode instruction, Activation state) {
      Expr selector = state.popExpr();
      List<LabelNode> labels = MethodCode.targets(instruction);
      Activation rest = state;
      for (int i = 0; rest != null && i < labels.size(); i++) {
        Expr taken = exprs.of(true);
        if (i < labels.size() - 1) {
          int key =
              instruction instanceof TableSwitchInsnNode table
                  ? table.min + i
                  : ((LookupSwitchInsnNode) instruction).keys.get(i);
          taken = exprs.equal(selector, exprs.of(key));
        }
        machine.burn();
        rest = branch(rest, taken, method.positionOf(labels.get(i)));
      }
    }

    /** Sends the rows that meet the condition to {@code target}, and returns the others. */
    private @Nullable Activation branch(Activation state, Expr condition, int target) {
      Expr open = state.world.path.decide(exprs, condition);
      if (open.isConstant()) {
        if (open.is(1)) {
          jump(target, state);
        }
        return open.is(1) ? null : state;
      }
      List<Path> sides = state.world.path.split(exprs, open);
      jump(target, state.on(sides.get(0)));
      return state.on(sides.get(1));
    }

    private void jump(int target, Activation state) {
      if (target != RETURNED && method.isJumpTarget(target)) {
        forgetDeadLocals(state, target);
      }
      boolean stays = target > first && target <= last;
      (stays ? pending : exits).merge(target, state, (ours, theirs) -> ours.merge(exprs, theirs));
    }

    private void forgetDeadLocals(Activation state, int position) {
      for (int local = 0; local < state.locals.length; local++) {
        if (!method.isLive(local, position)) {
          state.locals[local] = null;
        }
      }
    }
  }
}
