package dev.chert.cli;

import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Finds what one class needs at link time, and where in its source. Names are internal ones. */
final class Uses {
  interface Listener {
    void type(String name, String where);

    /** A field, method or constructor. */
    void member(String owner, String name, String descriptor, String where);

    /** A class or lambda implements a method of an interface with this descriptor. */
    void implementation(String owner, String name, String descriptor, String where);
  }

  private final ClassNode type;
  private final Listener listener;
  private final String file;
  private String where;

  private Uses(ClassNode type, Listener listener) {
    this.type = type;
    this.listener = listener;
    this.file = type.sourceFile != null ? type.sourceFile : type.name.replace('/', '.');
    this.where = file;
  }

  static void scan(ClassNode type, Listener listener) {
    new Uses(type, listener).scanClass();
  }

  /** Code goes first, so that the first report of a use has a line number if any does. */
  private void scanClass() {
    for (MethodNode method : type.methods) {
      where = file;
      method.instructions.forEach(this::scanInstruction);
    }
    where = file;
    for (MethodNode method : type.methods) {
      scanType(Type.getMethodType(method.desc));
      method.tryCatchBlocks.stream()
          .filter(block -> block.type != null)
          .forEach(block -> listener.type(block.type, where));
      // Whatever its declared return type, a method is reached through its most erased bridge.
      if (method.desc.startsWith("(Ljava/lang/Object;")) {
        type.interfaces.forEach(
            owner -> listener.implementation(owner, method.name, method.desc, where));
      }
    }
    type.fields.forEach(field -> scanType(Type.getType(field.desc)));
    type.interfaces.forEach(name -> listener.type(name, where));
    if (type.superName != null) {
      listener.type(type.superName, where);
    }
  }

  private void scanInstruction(AbstractInsnNode instruction) {
    if (instruction instanceof LineNumberNode line) {
      where = file + ":" + line.line;
    } else if (instruction instanceof MethodInsnNode call) {
      scanMember(call.owner, call.name, call.desc);
    } else if (instruction instanceof FieldInsnNode field) {
      scanMember(field.owner, field.name, field.desc);
    } else if (instruction instanceof TypeInsnNode use) {
      scanType(Type.getObjectType(use.desc));
    } else if (instruction instanceof MultiANewArrayInsnNode array) {
      scanType(Type.getType(array.desc));
    } else if (instruction instanceof LdcInsnNode constant) {
      scanConstant(constant.cst);
    } else if (instruction instanceof InvokeDynamicInsnNode site) {
      scanType(Type.getMethodType(site.desc));
      Stream.of(site.bsmArgs).forEach(this::scanConstant);
      if (site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
        listener.implementation(
            Type.getReturnType(site.desc).getInternalName(),
            site.name,
            site.bsmArgs[0].toString(),
            where);
      }
    }
  }

  private void scanConstant(Object constant) {
    if (constant instanceof Type literal) {
      scanType(literal);
    } else if (constant instanceof Handle handle) {
      scanMember(handle.getOwner(), handle.getName(), handle.getDesc());
    }
  }

  private void scanMember(String owner, String name, String descriptor) {
    scanType(Type.getObjectType(owner));
    listener.member(owner, name, descriptor, where);
  }

  private void scanType(Type used) {
    switch (used.getSort()) {
      case Type.OBJECT -> listener.type(used.getInternalName(), where);
      case Type.ARRAY -> scanType(used.getElementType());
      case Type.METHOD -> {
        Stream.of(used.getArgumentTypes()).forEach(this::scanType);
        scanType(used.getReturnType());
      }
      default -> {}
    }
  }
}
