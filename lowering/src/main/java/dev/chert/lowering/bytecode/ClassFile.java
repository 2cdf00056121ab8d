package dev.chert.lowering.bytecode;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The class file of a loaded class. Methods are parsed when they are first wanted. Thread-safe. */
public final class ClassFile {
  private static final ClassValue<ClassFile> FILES =
      new ClassValue<>() {
        @Override
        protected ClassFile computeValue(Class<?> type) {
          return new ClassFile(type);
        }
      };

  /** A method as its class declares it. */
  public record Member(Class<?> owner, String name, String descriptor, int access) {
    public boolean is(int flag) {
      return (access & flag) != 0;
    }

    public MethodCode code() {
      return of(owner).code(this);
    }
  }

  private final Class<?> type;
  private final ClassReader reader;
  private final ClassNode outline = new ClassNode();
  private final Map<String, MethodCode> parsed = new ConcurrentHashMap<>();

  private ClassFile(Class<?> type) {
    this.type = type;
    try (InputStream file = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
      if (file == null) {
        throw new IOException("it was not found");
      }
      reader = new ClassReader(file);
      reader.accept(outline, ClassReader.SKIP_CODE);
    } catch (IOException | IllegalArgumentException e) {
      throw new Refusal(
          "the class file of " + type.getName() + " cannot be read: " + e.getMessage());
    }
  }

  public static ClassFile of(Class<?> type) {
    return FILES.get(type);
  }

  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  /** The class that {@code type} names in the code of {@code context}. */
  public static Class<?> load(Type type, Class<?> context) {
    return MethodType.fromMethodDescriptorString(
            "()" + type.getDescriptor(), context.getClassLoader())
        .returnType();
  }

  /** The field that {@code owner.name} means. */
  public static Field field(Class<?> owner, String name) {
    Field field = findField(owner, name);
    if (field == null) {
      throw new Refusal("reads a field that does not exist");
    }
    return field;
  }

  private static @Nullable Field findField(Class<?> owner, String name) {
    for (Field field : owner.getDeclaredFields()) {
      if (field.getName().equals(name)) {
        return field;
      }
    }
    return Stream.concat(Stream.of(owner.getInterfaces()), Stream.ofNullable(owner.getSuperclass()))
        .map(parent -> findField(parent, name))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  public List<Member> members() {
    return outline.methods.stream()
        .map(method -> new Member(type, method.name, method.desc, method.access))
        .toList();
  }

  /** The first method with this name whose descriptor begins so. */
  public @Nullable Member declared(String name, String descriptorStart) {
    for (MethodNode method : outline.methods) {
      if (method.name.equals(name) && method.desc.startsWith(descriptorStart)) {
        return new Member(type, name, method.desc, method.access);
      }
    }
    return null;
  }

  /**
   * The method that a call on {@code start} reaches: the nearest in its classes, else the most
   * specific default. With {@code isVirtual}, private and static ones are passed over.
   */
  public static @Nullable Member resolve(
      Class<?> start, String name, String descriptor, boolean isVirtual) {
    int hidden = isVirtual ? Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC : 0;
    for (Class<?> each = start; each != null; each = each.getSuperclass()) {
      Member member = of(each).declared(name, descriptor);
      if (member != null && !member.is(hidden)) {
        return member;
      }
    }
    Member best = null;
    for (Class<?> each : ancestryOf(start)) {
      Member member = each.isInterface() ? of(each).declared(name, descriptor) : null;
      if (member != null
          && !member.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)
          && (best == null
              || best.owner.isAssignableFrom(each)
              || (best.is(Opcodes.ACC_ABSTRACT) && !each.isAssignableFrom(best.owner)))) {
        best = member;
      }
    }
    return best;
  }

  /** The class, and all that it extends or implements. */
  public static Set<Class<?>> ancestryOf(Class<?> type) {
    Set<Class<?>> ancestry = new LinkedHashSet<>();
    addAncestry(type, ancestry);
    return ancestry;
  }

  private static void addAncestry(@Nullable Class<?> type, Set<Class<?>> ancestry) {
    if (type != null && ancestry.add(type)) {
      Stream.of(type.getInterfaces()).forEach(face -> addAncestry(face, ancestry));
      addAncestry(type.getSuperclass(), ancestry);
    }
  }

  private MethodCode code(Member member) {
    return parsed.computeIfAbsent(member.name + member.descriptor, key -> parse(member));
  }

  private MethodCode parse(Member member) {
    ClassNode node =
        new ClassNode(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            boolean isWanted = name.equals(member.name) && descriptor.equals(member.descriptor);
            return isWanted
                ? super.visitMethod(access, name, descriptor, signature, exceptions)
                : null;
          }
        };
    reader.accept(node, ClassReader.SKIP_FRAMES);
    return new MethodCode(type, node.sourceFile, node.methods.get(0));
  }
}
