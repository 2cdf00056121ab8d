package dev.chert.lowering;

import dev.chert.lowering.bytecode.Authors;
import dev.chert.lowering.bytecode.ClassFile;
import dev.chert.lowering.bytecode.MethodCode;
import dev.chert.lowering.bytecode.Reach;
import dev.chert.lowering.bytecode.Refusal;
import dev.chert.lowering.shape.Layout;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds code that could tell a string, a box or an immutable row from an equal copy, as {@code ==}
 * can. It reads all of the program's own code that could run, and leaves the rest to {@link
 * LibraryIdentityTests}.
 */
public final class IdentityTests {
  /**
   * The outcome of a search.
   *
   * @param place that of such code, if there is any
   * @param mayRunMore whether a static field may hold code that other parts of the program put
   *     there
   */
  public record Finding(@Nullable String place, boolean mayRunMore) {}

  private final Set<String> authors;
  private final Reach reach = new Reach(this::isOwn, Integer.MAX_VALUE, method -> {});
  private final Set<Class<?>> initialized = new HashSet<>();
  private final LibraryIdentityTests libraries = new LibraryIdentityTests(this::isOwn);
  private boolean mayRunMore;

  private IdentityTests(Set<String> authors) {
    this.authors = authors;
  }

  /** The place of one in the methods of a class, and all that they could run. */
  public static Optional<String> from(Class<?> type) {
    return search(type, reach -> ClassFile.of(type).members().forEach(reach::follow));
  }

  /** In what these objects could run, of the given {@link Authors} and those of the functions. */
  public static Finding from(Collection<?> objects, Set<String> authors) {
    IdentityTests tests = new IdentityTests(new HashSet<>(authors));
    tests.authors.addAll(Authors.ofFunctions(objects));
    for (Object object : objects) {
      tests.reach.meet(object);
      tests.libraries.instantiate(object.getClass());
    }
    return new Finding(tests.find().orElse(null), tests.mayRunMore);
  }

  /** In the methods that the engine calls on a row, such as {@code equals}. */
  static Optional<String> ofRows(Class<?> type) {
    return search(type, reach -> reach.instantiate(type));
  }

  private static Optional<String> search(Class<?> type, Consumer<Reach> start) {
    try {
      return Authors.of(type)
          .flatMap(
              author -> {
                IdentityTests tests = new IdentityTests(Set.of(author));
                start.accept(tests.reach);
                return tests.find();
              });
    } catch (Refusal noClassFile) {
      return Optional.empty();
    }
  }

  private Optional<String> find() {
    for (MethodCode code; (code = reach.next()) != null; ) {
      IdentitySites sites = new IdentitySites(code, read -> false);
      for (int position = 0; position < code.size(); position++) {
        if (sites.testsValues(position)) {
          return Optional.of(code.location(position));
        } else if (code.at(position) instanceof MethodInsnNode call) {
          libraries.note(sites, call, position);
        } else if (code.at(position) instanceof FieldInsnNode read
            && read.getOpcode() == Opcodes.GETSTATIC) {
          followStatic(sites, read);
        }
      }
    }
    return libraries.find();
  }

  /** A static field may hold a function: from its initializer, or from anywhere. */
  private void followStatic(IdentitySites reader, FieldInsnNode read) {
    Class<?> owner = reader.load(Type.getObjectType(read.owner));
    if (owner == null || !isOwn(owner)) {
      return;
    }
    if (initialized.add(owner)) {
      reach.follow(owner, "<clinit>", "()V");
    }
    try {
      mayRunMore = mayRunMore || mayHoldCode(reader.load(Type.getType(read.desc)));
    } catch (LinkageError missingClassOfAField) {
      mayRunMore = true;
    }
  }

  private static boolean mayHoldCode(@Nullable Class<?> type) {
    if (type == null || type.isEnum()) {
      return false;
    } else if (type.isArray()) {
      return mayHoldCode(type.getComponentType());
    }
    return !Modifier.isFinal(type.getModifiers())
        || (ClassFile.isJdk(type)
            ? type.getTypeParameters().length > 0
            : !Layout.fieldsOf(type).isEmpty());
  }

  private boolean isOwn(Class<?> type) {
    return Authors.of(type).filter(authors::contains).isPresent();
  }
}
