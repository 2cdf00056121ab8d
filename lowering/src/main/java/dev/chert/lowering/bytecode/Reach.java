package dev.chert.lowering.bytecode;

import java.lang.invoke.SerializedLambda;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds the methods that could run, starting from objects or methods. A method is followed if it is
 * named, or if an object of its class exists and something could call it.
 */
public final class Reach {
  private final Predicate<Class<?>> isFollowed;
  private final int mostMethods;
  private final Consumer<String> onCall;
  private final Set<Class<?>> instantiated = new LinkedHashSet<>();
  private final Set<String> virtualCalls = new HashSet<>();
  private final Map<String, List<ClassFile.Member>> uncalled = new HashMap<>();
  private final Set<ClassFile.Member> followed = new HashSet<>();
  private final Deque<ClassFile.Member> unread = new ArrayDeque<>();
  private boolean isComplete = true;

  /** {@code onCall} is told of each call that is read, as in {@code java/lang/Thread.start}. */
  public Reach(Predicate<Class<?>> isFollowed, int mostMethods, Consumer<String> onCall) {
    this.isFollowed = isFollowed;
    this.mostMethods = mostMethods;
    this.onCall = onCall;
  }

  /** Notes an object that the code has. */
  public void meet(Object object) {
    Class<?> type = object.getClass();
    if (!type.isHidden()) {
      instantiate(type);
    } else if (instantiated.add(type) && isFollowed.test(type)) {
      SerializedLambda lambda = ClosedObjects.lambda(object);
      if (lambda == null) {
        isComplete = false;
      } else {
        call(
            type,
            lambda.getImplClass(),
            lambda.getImplMethodName(),
            lambda.getImplMethodSignature());
      }
    }
  }

  /** Notes that objects of a class exist. */
  public void instantiate(Class<?> type) {
    if (instantiated.add(type) && isFollowed.test(type)) {
      whereVisible(() -> followCallable(type));
    }
  }

  /** Notes a method that runs. */
  public void follow(ClassFile.Member method) {
    if (!isFollowed.test(method.owner())
        || method.is(Opcodes.ACC_ABSTRACT)
        || !followed.add(method)) {
      return;
    }
    if (method.is(Opcodes.ACC_NATIVE) || followed.size() > mostMethods) {
      isComplete = false;
    } else {
      unread.add(method);
    }
  }

  /** Notes a call. */
  public void follow(Class<?> owner, String name, String descriptor) {
    if (!isFollowed.test(owner)) {
      return;
    }
    whereVisible(
        () ->
            Optional.ofNullable(ClassFile.resolve(owner, name, descriptor, false))
                .ifPresent(this::follow));
    if (name.equals("<init>")) {
      instantiate(owner);
    }
  }

  /** The next method that could run, or null. Each is given once. */
  public @Nullable MethodCode next() {
    if (unread.isEmpty()) {
      return null;
    }
    MethodCode code = unread.pop().code();
    for (int position = 0; position < code.size(); position++) {
      read(code.owner(), code.at(position));
    }
    return code;
  }

  /** False once code has gone out of sight: it is native, missing, hidden or too much. */
  public boolean isComplete() {
    return isComplete;
  }

  /** The classes of the methods followed so far. */
  public List<Class<?>> classesFollowed() {
    return followed.stream().<Class<?>>map(ClassFile.Member::owner).distinct().toList();
  }

  private void read(Class<?> context, AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode method) {
      call(context, method.owner, method.name, method.desc);
    } else if (instruction instanceof InvokeDynamicInsnNode site) {
      for (Object argument : site.bsmArgs) {
        if (argument instanceof Handle target && target.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
          call(context, target.getOwner(), target.getName(), target.getDesc());
        }
      }
    }
  }

  private void call(Class<?> context, String ownerName, String name, String descriptor) {
    onCall.accept(ownerName + "." + name);
    if (virtualCalls.add(name + descriptor)) {
      uncalled.getOrDefault(name + descriptor, List.of()).forEach(this::follow);
    }
    if (!ownerName.startsWith("java/")) {
      whereVisible(
          () -> follow(ClassFile.load(Type.getObjectType(ownerName), context), name, descriptor));
    }
  }

  /** Code that is not followed, such as the JDK's, can call what its own types declare. */
  private void followCallable(Class<?> type) {
    Set<Class<?>> ancestry = ClassFile.ancestryOf(type);
    Set<String> callbacks =
        new HashSet<>(List.of("readObject", "readResolve", "writeObject", "writeReplace"));
    for (Class<?> each : ancestry) {
      if (!isFollowed.test(each)) {
        Stream.of(each.getDeclaredMethods()).forEach(method -> callbacks.add(method.getName()));
      }
    }
    for (Class<?> each : ancestry) {
      for (ClassFile.Member method :
          isFollowed.test(each) ? ClassFile.of(each).members() : List.<ClassFile.Member>of()) {
        if (method.is(Opcodes.ACC_STATIC) || method.name().equals("<init>")) {
          continue;
        }
        String signature = method.name() + method.descriptor();
        if (callbacks.contains(method.name()) || virtualCalls.contains(signature)) {
          follow(method);
        } else {
          uncalled.computeIfAbsent(signature, first -> new ArrayList<>()).add(method);
        }
      }
    }
  }

  private void whereVisible(Runnable reading) {
    try {
      reading.run();
    } catch (Refusal | TypeNotPresentException | LinkageError outOfSight) {
      isComplete = false;
    }
  }
}
