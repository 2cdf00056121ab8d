package dev.chert.lowering;

import dev.chert.lowering.bytecode.Authors;
import dev.chert.lowering.bytecode.ClassFile;
import dev.chert.lowering.bytecode.MethodCode;
import dev.chert.lowering.bytecode.Refusal;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The part of {@link IdentityTests} that reads libraries. It follows the values that a program
 * gives to one: from argument to argument, and through the fields that keep them.
 */
final class LibraryIdentityTests {
  private record Call(IdentitySites caller, MethodInsnNode target, int position) {}

  private final Predicate<Class<?>> isLibrary;
  private final List<Call> fromProgram = new ArrayList<>();

  /** The classes of the objects that the program has, which it may call through an interface. */
  private final Set<Class<?>> instantiated = new LinkedHashSet<>();

  /** The fields that keep arguments, and the classes that declare them. */
  private final Set<Field> keepers = new HashSet<>();

  private final Set<Class<?>> keeping = new HashSet<>();
  private final Set<ClassFile.Member> met = new HashSet<>();
  private final Deque<ClassFile.Member> unread = new ArrayDeque<>();

  LibraryIdentityTests(Predicate<Class<?>> isOwn) {
    this.isLibrary = type -> Authors.isUsers(type) && !isOwn.test(type);
  }

  void instantiate(@Nullable Class<?> type) {
    if (type != null && isLibrary.test(type)) {
      instantiated.add(type);
    }
  }

  /** Notes a call in the program's own code. */
  void note(IdentitySites caller, MethodInsnNode call, int position) {
    fromProgram.add(new Call(caller, call, position));
    Class<?> owner =
        Authors.isPlatform(call.owner.replace('/', '.')) ? null : ownerOf(caller, call);
    if (call.name.equals("<init>")) {
      instantiate(owner);
    } else if (owner != null && call.getOpcode() == Opcodes.INVOKESTATIC) {
      resolve(owner, call).ifPresent(factory -> noteProducts(factory.code()));
    }
  }

  /** The place of a call that leads to a test. */
  Optional<String> find() {
    // A method that was read before a field was known to keep arguments has to be read again.
    for (int known = -1; known < keepers.size(); met.clear()) {
      known = keepers.size();
      for (Call call : fromProgram) {
        follow(call.caller, call.target, () -> call.caller.takesValue(call.target));
        while (!unread.isEmpty()) {
          if (tests(unread.remove().code())) {
            return Optional.of(call.caller.location(call.position));
          }
        }
      }
    }
    return Optional.empty();
  }

  private boolean tests(MethodCode code) {
    IdentitySites sites =
        new IdentitySites(
            code, read -> !keepers.isEmpty() && keepers.contains(fieldOf(code, read)));
    for (int position = 0; position < code.size(); position++) {
      if (sites.testsArguments(position)) {
        return true;
      }
      FieldInsnNode keeper = sites.keeperOfArgument(position);
      Field field = keeper == null ? null : fieldOf(code, keeper);
      if (field != null) {
        keepers.add(field);
        keeping.add(field.getDeclaringClass());
      }
      int at = position;
      if (code.at(position) instanceof MethodInsnNode call) {
        follow(sites, call, () -> sites.passesArgument(at, call));
      }
    }
    return false;
  }

  /** Queues what the call may run, if that is given a value or could have kept one. */
  private void follow(IdentitySites caller, MethodInsnNode call, BooleanSupplier passesValue) {
    boolean isVirtual =
        call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE;
    if (Authors.isPlatform(call.owner.replace('/', '.'))
        && (!isVirtual || instantiated.isEmpty())) {
      return;
    }
    Class<?> owner = ownerOf(caller, call);
    if (owner == null) {
      return;
    }
    Stream.concat(
            Stream.of(owner),
            instantiated.stream().filter(each -> isVirtual && owner.isAssignableFrom(each)))
        .flatMap(receiver -> resolve(receiver, call).stream())
        .filter(method -> !met.contains(method))
        .filter(method -> hasKept(method.owner()) || passesValue.getAsBoolean())
        .filter(met::add)
        .forEach(unread::add);
  }

  private boolean hasKept(Class<?> type) {
    return keeping.stream().anyMatch(keeper -> keeper.isAssignableFrom(type));
  }

  private void noteProducts(MethodCode factory) {
    IdentitySites sites = new IdentitySites(factory, read -> false);
    for (int position = 0; position < factory.size(); position++) {
      if (factory.at(position) instanceof MethodInsnNode call && call.name.equals("<init>")) {
        instantiate(ownerOf(sites, call));
      }
    }
  }

  /** Empty unless the method is a library's, and has code. */
  private Optional<ClassFile.Member> resolve(Class<?> receiver, MethodInsnNode call) {
    try {
      return Optional.of(receiver)
          .filter(Authors::isUsers)
          .map(type -> ClassFile.resolve(type, call.name, call.desc, /* isVirtual= */ false))
          .filter(method -> isLibrary.test(method.owner()))
          .filter(method -> !method.is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE));
    } catch (Refusal noClassFile) {
      return Optional.empty();
    }
  }

  private static @Nullable Class<?> ownerOf(IdentitySites caller, MethodInsnNode call) {
    return caller.load(Type.getObjectType(call.owner));
  }

  private static @Nullable Field fieldOf(MethodCode code, FieldInsnNode use) {
    try {
      return ClassFile.field(ClassFile.load(Type.getObjectType(use.owner), code.owner()), use.name);
    } catch (Refusal | TypeNotPresentException | LinkageError missing) {
      return null;
    }
  }
}
