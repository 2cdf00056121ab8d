package dev.chert.lowering.symbolic;

import dev.chert.lowering.bytecode.ClassFile;
import dev.chert.lowering.shape.Layout;
import dev.chert.vector.program.Expr;
import dev.chert.vector.program.Exprs;
import dev.chert.vector.program.Op;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** An {@code invokedynamic}: a lambda, a concatenation, or a method that a record gets for free. */
final class CallSites {
  private static final char ARGUMENT = '\u0001';
  private static final char CONSTANT = '\u0002';

  private final Machine machine;
  private final Exprs exprs;
  private final Class<?> context;
  private final InvokeDynamicInsnNode site;

  CallSites(Machine machine, Class<?> context, InvokeDynamicInsnNode site) {
    this.machine = machine;
    this.exprs = machine.exprs;
    this.context = context;
    this.site = site;
  }

  Value link(World world, List<Value> arguments) {
    return switch (site.bsm.getOwner()) {
      case "java/lang/invoke/LambdaMetafactory" ->
          new Value.Closure(
              ClassFile.load(Type.getReturnType(site.desc), context),
              site.name,
              (Type) site.bsmArgs[2],
              context,
              (Handle) site.bsmArgs[1],
              arguments);
      case "java/lang/invoke/StringConcatFactory" -> concat(world, arguments);
      case "java/lang/runtime/ObjectMethods" -> ofRecord(world, arguments);
      case "java/lang/runtime/SwitchBootstraps" -> typeSwitch(world, arguments);
      default -> throw Abandon.because("links a call through " + site.bsm.getOwner());
    };
  }

  private Value concat(World world, List<Value> arguments) {
    Texts texts = machine.texts;
    String recipe =
        site.bsmArgs.length > 0
            ? (String) site.bsmArgs[0]
            : String.valueOf(ARGUMENT).repeat(arguments.size());
    Type[] types = Type.getArgumentTypes(site.desc);
    Value.Text result = texts.literal("");
    StringBuilder literal = new StringBuilder();
    for (int i = 0, argument = 0, constant = 1; i < recipe.length(); i++) {
      char letter = recipe.charAt(i);
      if (letter == ARGUMENT) {
        result = texts.concat(world, result, texts.literal(literal.toString()));
        literal.setLength(0);
        Value.Text printed =
            texts.print(world, arguments.get(argument), ClassFile.load(types[argument++], context));
        result = texts.concat(world, result, printed);
      } else {
        literal.append(letter == CONSTANT ? site.bsmArgs[constant++] : letter);
      }
    }
    return texts.concat(world, result, texts.literal(literal.toString()));
  }

  private Value ofRecord(World world, List<Value> arguments) {
    List<Field> fields = Layout.fieldsOf(context);
    Value self = arguments.get(0);
    if (site.name.equals("equals")) {
      Value other = arguments.get(1);
      return machine.fork(
          world,
          Machine.exprOf(machine.heap.isInstance(world, other, context)),
          side -> fieldsAreEqual(side, self, machine.heap.cast(side, other, context), fields),
          side -> new Value.Primitive(exprs.of(false)));
    }
    if (site.name.equals("hashCode")) {
      Expr hash = exprs.of(0);
      for (Field field : fields) {
        Value part =
            callObjects(world, "hashCode", "(Ljava/lang/Object;)I", component(world, self, field));
        hash = exprs.add(exprs.binary(Op.MULTIPLY, hash, exprs.of(31)), Machine.exprOf(part));
      }
      return new Value.Primitive(hash);
    }
    Texts texts = machine.texts;
    Value.Text result = texts.literal(context.getSimpleName() + "[");
    for (Field field : fields) {
      result =
          texts.concat(
              world,
              result,
              texts.literal((field.equals(fields.get(0)) ? "" : ", ") + field.getName() + "="));
      result =
          texts.concat(
              world, result, texts.print(world, component(world, self, field), Object.class));
    }
    return texts.concat(world, result, texts.literal("]"));
  }

  private Value fieldsAreEqual(World world, Value a, Value b, List<Field> fields) {
    if (fields.isEmpty()) {
      return new Value.Primitive(exprs.of(true));
    }
    Field field = fields.get(0);
    Value same =
        callObjects(
            world,
            "equals",
            "(Ljava/lang/Object;Ljava/lang/Object;)Z",
            component(world, a, field),
            component(world, b, field));
    return machine.fork(
        world,
        exprs.not(exprs.equal(Machine.exprOf(same), exprs.of(0))),
        side -> fieldsAreEqual(side, a, b, fields.subList(1, fields.size())),
        side -> new Value.Primitive(exprs.of(false)));
  }

  /** Boxed, since a record treats a primitive just as its box does. */
  private Value component(World world, Value record, Field field) {
    return Flattener.fromCell(machine.heap.get(world, record, field), field.getType());
  }

  private Value callObjects(World world, String name, String descriptor, Value... arguments) {
    return machine.calls.invoke(
        world, Opcodes.INVOKESTATIC, Objects.class, name, descriptor, List.of(arguments));
  }

  /** A switch on types gives the first label from a restart index on that fits; -1 for null. */
  private Value typeSwitch(World world, List<Value> arguments) {
    Value subject = arguments.get(0);
    Expr restart = Machine.exprOf(arguments.get(1));
    Expr chosen = exprs.of(site.bsmArgs.length);
    for (int i = site.bsmArgs.length - 1; i >= 0; i--) {
      if (!(site.bsmArgs[i] instanceof Type label)
          || label.getSort() < Type.ARRAY
          || subject instanceof Value.Primitive) {
        throw Abandon.because("switches on both patterns and constants");
      }
      Expr fits =
          Machine.exprOf(machine.heap.isInstance(world, subject, ClassFile.load(label, context)));
      chosen =
          exprs.select(
              exprs.and(fits, exprs.not(exprs.less(exprs.of(i), restart))), exprs.of(i), chosen);
    }
    Expr isObject = Machine.exprOf(machine.heap.isInstance(world, subject, Object.class));
    return new Value.Primitive(exprs.select(isObject, chosen, exprs.of(-1)));
  }
}
