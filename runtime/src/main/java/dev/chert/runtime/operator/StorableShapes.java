package dev.chert.runtime.operator;

import dev.chert.lowering.bytecode.Authors;
import dev.chert.lowering.shape.Shape;
import dev.chert.runtime.operator.SegmentWriter.Purpose;

/** The shapes in which a {@link SegmentWriter} may store rows as columns, unnoticed. */
final class StorableShapes {
  private final TaskScope scope;
  private final Router router;
  private final Purpose purpose;
  private final ByShape<Boolean> known = new ByShape<>(this::canStore);

  StorableShapes(TaskScope scope, Router router, Purpose purpose) {
    this.scope = scope;
    this.router = router;
    this.purpose = purpose;
  }

  /** For rows that come as columns. */
  boolean holdsColumns(Shape shape) {
    return known.get(shape);
  }

  /** For rows that come as objects, which others may hold too. */
  boolean holdsObjects(Shape shape) {
    if (!holdsColumns(shape)) {
      return false;
    } else if (purpose == Purpose.KEEP || !shape.isPlainlySerializable()) {
      return !shape.hasIdentity();
    }
    return !router.usesIdentity()
        || !Pairs.keyShape(shape).hasIdentity()
        || scope.lowerer().isEqualByColumns(Pairs.keyShape(shape), scope.worthLowering());
  }

  private boolean canStore(Shape shape) {
    return (!router.usesKeys() || Pairs.isPair(scope, shape))
        && (purpose == Purpose.COPY ? isAsIfSerialized(shape) : shape.isOffHeap());
  }

  private boolean isAsIfSerialized(Shape shape) {
    return shape.isPlainlySerializable() && !(scope.hasOwnSerializer() && holdsUsersClass(shape));
  }

  private static boolean holdsUsersClass(Shape shape) {
    return (shape instanceof Shape.Struct struct && Authors.isUsers(struct.layout().type()))
        || shape.parts().stream().anyMatch(StorableShapes::holdsUsersClass);
  }
}
