package dev.chert.cluster.engine;

import dev.chert.lowering.bytecode.Authors;
import dev.chert.lowering.bytecode.ClassFile;
import dev.chert.lowering.bytecode.MethodCode;
import dev.chert.lowering.bytecode.Reach;
import dev.chert.runtime.stage.ProgramObjects;
import dev.chert.runtime.stage.Stage;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.util.AccumulatorV2;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds out from a stage's bytecode whether its functions look at what an accumulator holds. */
final class AccumulatorReads {
  private AccumulatorReads() {}

  static boolean areIn(Stage<?> stage) {
    Collection<Object> objects =
        ProgramObjects.of(stage.entries(), stage.action()).byClass().values();
    Set<String> authors = Authors.ofFunctions(objects);
    Reach reach =
        new Reach(
            type ->
                Authors.of(type).filter(authors::contains).isPresent()
                    && !AccumulatorV2.class.isAssignableFrom(type),
            Integer.MAX_VALUE,
            method -> {});
    objects.forEach(reach::meet);
    for (MethodCode code; (code = reach.next()) != null; ) {
      for (int position = 0; position < code.size(); position++) {
        if (reads(code.at(position), code.owner())) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean reads(AbstractInsnNode instruction, Class<?> context) {
    if (instruction instanceof MethodInsnNode call) {
      return reads(call.owner, call.desc, context);
    } else if (instruction instanceof FieldInsnNode field) {
      return reads(field.owner, field.desc, context);
    }
    return instruction instanceof InvokeDynamicInsnNode site
        && Stream.of(site.bsmArgs)
            .anyMatch(
                argument ->
                    argument instanceof Handle target
                        && reads(target.getOwner(), target.getDesc(), context));
  }

  private static boolean reads(String owner, String descriptor, Class<?> context) {
    try {
      return !descriptor.endsWith(")V")
          && AccumulatorV2.class.isAssignableFrom(
              ClassFile.load(Type.getObjectType(owner), context));
    } catch (TypeNotPresentException | LinkageError cannotRun) {
      return false;
    }
  }
}
