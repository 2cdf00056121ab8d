package org.apache.spark.storage;

import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Where and how a cached RDD is kept. There is one instance per level, so {@code ==} works. */
public class StorageLevel implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int DISK = 8;
  private static final int MEMORY = 4;
  private static final int OFF_HEAP = 2;
  private static final int DESERIALIZED = 1;
  private static final Map<StorageLevel, StorageLevel> INSTANCES = new ConcurrentHashMap<>();

  private final int flags;
  private final int replication;

  public StorageLevel() {
    this(MEMORY, 1);
  }

  public StorageLevel(int flags, int replication) {
    this.flags = flags;
    this.replication = replication;
  }

  public StorageLevel(
      boolean disk, boolean memory, boolean offHeap, boolean deserialized, int replication) {
    this(
        (disk ? DISK : 0)
            | (memory ? MEMORY : 0)
            | (offHeap ? OFF_HEAP : 0)
            | (deserialized ? DESERIALIZED : 0),
        replication);
  }

  public static StorageLevel apply(int flags, int replication) {
    return new StorageLevel(flags, replication).instance();
  }

  public static StorageLevel apply(
      boolean disk, boolean memory, boolean deserialized, int replication) {
    return apply(disk, memory, false, deserialized, replication);
  }

  public static StorageLevel apply(
      boolean disk, boolean memory, boolean offHeap, boolean deserialized, int replication) {
    return new StorageLevel(disk, memory, offHeap, deserialized, replication).instance();
  }

  public static StorageLevel NONE() {
    return apply(0, 1);
  }

  public static StorageLevel DISK_ONLY() {
    return apply(DISK, 1);
  }

  public static StorageLevel DISK_ONLY_2() {
    return apply(DISK, 2);
  }

  public static StorageLevel DISK_ONLY_3() {
    return apply(DISK, 3);
  }

  public static StorageLevel MEMORY_ONLY() {
    return apply(MEMORY | DESERIALIZED, 1);
  }

  public static StorageLevel MEMORY_ONLY_2() {
    return apply(MEMORY | DESERIALIZED, 2);
  }

  public static StorageLevel MEMORY_ONLY_SER() {
    return apply(MEMORY, 1);
  }

  public static StorageLevel MEMORY_ONLY_SER_2() {
    return apply(MEMORY, 2);
  }

  public static StorageLevel MEMORY_AND_DISK() {
    return apply(DISK | MEMORY | DESERIALIZED, 1);
  }

  public static StorageLevel MEMORY_AND_DISK_2() {
    return apply(DISK | MEMORY | DESERIALIZED, 2);
  }

  public static StorageLevel MEMORY_AND_DISK_SER() {
    return apply(DISK | MEMORY, 1);
  }

  public static StorageLevel MEMORY_AND_DISK_SER_2() {
    return apply(DISK | MEMORY, 2);
  }

  public static StorageLevel OFF_HEAP() {
    return apply(DISK | MEMORY | OFF_HEAP, 1);
  }

  public static StorageLevel fromString(String name) {
    return switch (name) {
      case "NONE" -> NONE();
      case "DISK_ONLY" -> DISK_ONLY();
      case "DISK_ONLY_2" -> DISK_ONLY_2();
      case "DISK_ONLY_3" -> DISK_ONLY_3();
      case "MEMORY_ONLY" -> MEMORY_ONLY();
      case "MEMORY_ONLY_2" -> MEMORY_ONLY_2();
      case "MEMORY_ONLY_SER" -> MEMORY_ONLY_SER();
      case "MEMORY_ONLY_SER_2" -> MEMORY_ONLY_SER_2();
      case "MEMORY_AND_DISK" -> MEMORY_AND_DISK();
      case "MEMORY_AND_DISK_2" -> MEMORY_AND_DISK_2();
      case "MEMORY_AND_DISK_SER" -> MEMORY_AND_DISK_SER();
      case "MEMORY_AND_DISK_SER_2" -> MEMORY_AND_DISK_SER_2();
      case "OFF_HEAP" -> OFF_HEAP();
      default -> throw new IllegalArgumentException("Invalid StorageLevel: " + name);
    };
  }

  public boolean useDisk() {
    return (flags & DISK) != 0;
  }

  public boolean useMemory() {
    return (flags & MEMORY) != 0;
  }

  public boolean useOffHeap() {
    return (flags & OFF_HEAP) != 0;
  }

  public boolean deserialized() {
    return (flags & DESERIALIZED) != 0;
  }

  public int replication() {
    return replication;
  }

  public boolean isValid() {
    return (useMemory() || useDisk()) && replication > 0;
  }

  public int toInt() {
    return flags;
  }

  public String description() {
    return (useDisk() ? "Disk " : "")
        + (useMemory() ? (useOffHeap() ? "Memory (off heap) " : "Memory ") : "")
        + (deserialized() ? "Deserialized " : "Serialized ")
        + replication
        + "x Replicated";
  }

  @Override
  public StorageLevel clone() {
    return new StorageLevel(flags, replication);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StorageLevel that
        && flags == that.flags
        && replication == that.replication;
  }

  @Override
  public int hashCode() {
    return flags * 41 + replication;
  }

  @Override
  public String toString() {
    return "StorageLevel("
        + (useDisk() ? "disk, " : "")
        + (useMemory() ? "memory, " : "")
        + (useOffHeap() ? "offheap, " : "")
        + (deserialized() ? "deserialized, " : "")
        + replication
        + " replicas)";
  }

  private StorageLevel instance() {
    return INSTANCES.computeIfAbsent(this, level -> level);
  }

  private Object readResolve() {
    return instance();
  }
}
