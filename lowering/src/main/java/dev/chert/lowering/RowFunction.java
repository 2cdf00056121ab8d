package dev.chert.lowering;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of one row. It can be called, and its bytecode can be lowered. */
@FunctionalInterface
public interface RowFunction extends Serializable {
  @Nullable Object apply(@Nullable Object row) throws Exception;
}
