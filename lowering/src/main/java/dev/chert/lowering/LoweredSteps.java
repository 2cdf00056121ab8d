package dev.chert.lowering;

import org.jspecify.annotations.Nullable;

/**
 * The first steps of a run, as many as could be lowered together.
 *
 * @param code null if {@code count} is 0
 * @param refusal why the first step did not lower; null if it did
 */
public record LoweredSteps(int count, @Nullable LoweredCode code, @Nullable String refusal) {}
