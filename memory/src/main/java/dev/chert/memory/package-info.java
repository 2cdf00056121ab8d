/**
 * Off-heap memory: one {@link dev.chert.memory.Budget} per context, {@link
 * dev.chert.memory.Region}s that own what is taken from it, and {@link dev.chert.memory.Raw} access
 * by address.
 */
@NullMarked
package dev.chert.memory;

import org.jspecify.annotations.NullMarked;
