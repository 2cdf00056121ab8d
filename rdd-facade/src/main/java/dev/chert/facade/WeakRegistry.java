package dev.chert.facade;

import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Lets a task's copy of an object find the driver's original, without keeping it alive. */
public final class WeakRegistry<T> {
  private static final Cleaner CLEANER = Cleaner.create();

  private final AtomicLong nextId = new AtomicLong();
  private final Map<Long, WeakReference<T>> originals = new ConcurrentHashMap<>();

  public long newId() {
    return nextId.getAndIncrement();
  }

  public void put(long id, T original) {
    originals.put(id, new WeakReference<>(original));
    CLEANER.register(original, () -> originals.remove(id));
  }

  public @Nullable T get(long id) {
    WeakReference<T> original = originals.get(id);
    return original == null ? null : original.get();
  }
}
