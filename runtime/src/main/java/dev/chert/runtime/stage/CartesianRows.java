package dev.chert.runtime.stage;

import dev.chert.runtime.operator.Operators;
import dev.chert.runtime.operator.TaskScope;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Every pair of a left and a right row. As on Spark, the right is computed again per left row. */
final class CartesianRows implements Iterator<Object> {
  private final Iterator<@Nullable Object> lefts;
  private final Site right;
  private final SuccessiveScopes scopes;
  private @Nullable Object left;
  private Iterator<@Nullable Object> rights = Collections.emptyIterator();

  CartesianRows(Iterator<@Nullable Object> lefts, Site right) {
    this.lefts = lefts;
    this.right = right;
    this.scopes = new SuccessiveScopes(right);
  }

  @Override
  public boolean hasNext() {
    while (!rights.hasNext()) {
      if (!lefts.hasNext()) {
        return false;
      }
      left = lefts.next();
      TaskScope scope = scopes.next();
      rights = Operators.iterator(scope, right.within(scope).open());
    }
    return true;
  }

  @Override
  public Object next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return right.task().model().pair(left, rights.next());
  }
}
