package dev.chert.vector.hash;

import dev.chert.memory.Buffer;
import dev.chert.memory.Raw;
import dev.chert.memory.Region;
import dev.chert.vector.column.Batch;
import dev.chert.vector.column.Column;
import dev.chert.vector.column.Ints;
import dev.chert.vector.column.Lane;
import dev.chert.vector.column.Table;
import dev.chert.vector.column.Views;
import java.util.List;

/**
 * Gives each distinct key an id: 0, 1, 2, ... in order of first appearance. Keys are equal when
 * their bits are, and are kept as columns, indexed by id.
 *
 * <pre>
 *   slot:  | hash: 32 bits | id + 1: 32 bits |     zero when empty
 * </pre>
 *
 * A hash's top bits are its home slot, so growing reads and writes both arrays front to back and
 * touches no key.
 */
public final class KeyTable implements AutoCloseable {
  /** Up to here slots are cheap and a mispredicted probe is not, so the table stays sparse. */
  private static final int CACHED_SLOTS = 1 << 15;

  private static final int FIRST_SLOTS = 1 << 8;

  private final Region region;
  private final Table keys;
  private final Ints hashes;
  private final int hashMask;
  private Buffer slots;
  private int slotCount = FIRST_SLOTS;

  /** Only written, so that the compiler keeps the loads of {@link #prefetch}. */
  @SuppressWarnings("unused")
  private long prefetched;

  /** With {@code constantHash} all keys collide: tests use it to reach every path. */
  public KeyTable(Region parent, List<Lane> lanes, boolean constantHash) {
    if (lanes.isEmpty() || lanes.contains(Lane.OBJECT)) {
      throw new IllegalArgumentException("Not a key of off-heap columns: " + lanes);
    }
    region = parent.nested();
    keys = new Table(region, lanes, FIRST_SLOTS);
    hashes = new Ints(region, 0);
    hashMask = constantHash ? 0 : -1;
    slots = emptySlots(slotCount);
  }

  public int size() {
    return keys.size();
  }

  /** The distinct keys, by id. */
  public Batch keys() {
    return keys.batch();
  }

  /** Writes each row's id, and adds the keys that are new. */
  public void assign(Batch batch, Ints ids) {
    int size = batch.size();
    hashes.reserve(size);
    for (int i = 0; i < batch.columnCount(); i++) {
      RowHash.mix(batch.column(i), size, hashes, i == 0);
    }
    if (slotCount > CACHED_SLOTS) {
      prefetch(size);
    }
    int unsure = findCandidates(size, ids);
    for (int i = 0; i < batch.columnCount(); i++) {
      unsure |= rejectWrongCandidates(batch.column(i), keys.column(i), size, ids);
    }
    if (unsure < 0) {
      resolveRest(batch, ids);
    }
  }

  /** The id of one row's key, which is added if it is new. */
  public int assign(Batch batch, int row) {
    return findOrAdd(batch, row, RowHash.of(batch, row) & hashMask);
  }

  @Override
  public void close() {
    region.close();
  }

  /** A loop of nothing but loads, so that its cache misses overlap. */
  private void prefetch(int size) {
    long base = slots.address();
    int shift = shift();
    long sum = 0;
    for (int row = 0; row < size; row++) {
      sum += Raw.getLong(base + 8L * (hashes.get(row) >>> shift));
    }
    prefetched = sum;
  }

  /** Writes the id of the first key with the row's hash, or -1. Negative if any row has none. */
  private int findCandidates(int size, Ints ids) {
    long base = slots.address();
    int shift = shift();
    int last = slotCount - 1;
    int missing = 0;
    for (int row = 0; row < size; row++) {
      int hash = hashes.get(row) & hashMask;
      int position = hash >>> shift;
      long slot = Raw.getLong(base + 8L * position);
      while ((int) (slot >>> 32) != hash && slot != 0) {
        position = (position + 1) & last;
        slot = Raw.getLong(base + 8L * position);
      }
      int id = (int) slot - 1;
      ids.set(row, id);
      missing |= id;
    }
    return missing;
  }

  /** Turns the ids of keys that differ in this column into -1. Negative if there was any. */
  private static int rejectWrongCandidates(Column probed, Column stored, int size, Ints ids) {
    return switch (probed.lane().width()) {
      case 4 -> reject4(probed.address(), stored.address(), size, ids);
      case 8 -> reject8(probed.address(), stored.address(), size, ids);
      default -> rejectViews(probed.address(), stored.address(), size, ids);
    };
  }

  private static int reject4(long probed, long stored, int size, Ints ids) {
    int rejected = 0;
    for (int row = 0; row < size; row++) {
      int id = ids.get(row);
      int known = id >> 31 ^ -1;
      if (((Raw.getInt(probed + 4L * row) ^ Raw.getInt(stored + 4L * (id & known))) & known) != 0) {
        ids.set(row, -1);
        rejected = -1;
      }
    }
    return rejected;
  }

  private static int reject8(long probed, long stored, int size, Ints ids) {
    int rejected = 0;
    for (int row = 0; row < size; row++) {
      int id = ids.get(row);
      int known = id >> 31 ^ -1;
      if (((Raw.getLong(probed + 8L * row) ^ Raw.getLong(stored + 8L * (id & known))) & known)
          != 0) {
        ids.set(row, -1);
        rejected = -1;
      }
    }
    return rejected;
  }

  private static int rejectViews(long probed, long stored, int size, Ints ids) {
    int rejected = 0;
    for (int row = 0; row < size; row++) {
      int id = ids.get(row);
      int known = id >> 31 ^ -1;
      long a = probed + 16L * row;
      long b = stored + 16L * (id & known);
      long difference =
          (Raw.getLong(a) ^ Raw.getLong(b)) | (Raw.getLong(a + 8) ^ Raw.getLong(b + 8));
      if ((difference & known) != 0 && !Views.equal(a, b)) {
        ids.set(row, -1);
        rejected = -1;
      }
    }
    return rejected;
  }

  /** In row order, so that ids do not depend on the size of the batch or the table. */
  private void resolveRest(Batch batch, Ints ids) {
    for (int row = 0; row < batch.size(); row++) {
      if (ids.get(row) < 0) {
        ids.set(row, findOrAdd(batch, row, hashes.get(row) & hashMask));
      }
    }
  }

  private int findOrAdd(Batch batch, int row, int hash) {
    long base = slots.address();
    int position = hash >>> shift();
    for (long slot = Raw.getLong(base + 8L * position); slot != 0; ) {
      if ((int) (slot >>> 32) == hash && isKey(batch, row, (int) slot - 1)) {
        return (int) slot - 1;
      }
      position = (position + 1) & (slotCount - 1);
      slot = Raw.getLong(base + 8L * position);
    }
    keys.append(batch, row);
    int count = keys.size();
    Raw.putLong(base + 8L * position, (long) hash << 32 | count);
    if (count > (slotCount < CACHED_SLOTS ? slotCount / 8 : slotCount / 2)) {
      grow();
    }
    return count - 1;
  }

  private boolean isKey(Batch batch, int row, int id) {
    for (int i = 0; i < batch.columnCount(); i++) {
      long probed = batch.column(i).address();
      long stored = keys.column(i).address();
      boolean same =
          switch (batch.column(i).lane().width()) {
            case 4 -> Raw.getInt(probed + 4L * row) == Raw.getInt(stored + 4L * id);
            case 8 -> Raw.getLong(probed + 8L * row) == Raw.getLong(stored + 8L * id);
            default -> Views.equal(probed + 16L * row, stored + 16L * id);
          };
      if (!same) {
        return false;
      }
    }
    return true;
  }

  private void grow() {
    Buffer old = slots;
    int oldCount = slotCount;
    slots = emptySlots(2 * oldCount);
    slotCount = 2 * oldCount;
    long base = slots.address();
    int shift = shift();
    for (int i = 0; i < oldCount; i++) {
      long slot = Raw.getLong(old.address() + 8L * i);
      if (slot != 0) {
        int position = (int) (slot >>> 32) >>> shift;
        while (Raw.getLong(base + 8L * position) != 0) {
          position = (position + 1) & (slotCount - 1);
        }
        Raw.putLong(base + 8L * position, slot);
      }
    }
    region.free(old);
  }

  private int shift() {
    return Integer.numberOfLeadingZeros(slotCount) + 1;
  }

  private Buffer emptySlots(int count) {
    Buffer buffer = region.allocate(8L * count);
    Raw.zero(buffer.address(), 8L * count);
    return buffer;
  }
}
