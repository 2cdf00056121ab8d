package dev.chert.runtime.sample;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a weighted sample of keys into ranges of about equal weight. */
public final class RangeBounds {
  private record Candidate(@Nullable Object key, float weight) {}

  private final List<Candidate> candidates = new ArrayList<>();

  /** Adds keys that each stand for {@code weight} rows. */
  public void add(List<@Nullable Object> keys, float weight) {
    keys.forEach(key -> candidates.add(new Candidate(key, weight)));
  }

  /** The inclusive upper bounds of all ranges but the last, strictly ascending. */
  public List<@Nullable Object> choose(int partitions, Comparator<@Nullable Object> order) {
    candidates.sort((a, b) -> order.compare(a.key, b.key));
    double total = 0;
    for (Candidate candidate : candidates) {
      total += candidate.weight;
    }
    int ranges = Math.min(partitions, candidates.size());
    double step = total / ranges;
    double target = step;
    double passed = 0;
    List<@Nullable Object> bounds = new ArrayList<>();
    for (int i = 0; i < candidates.size() && bounds.size() < ranges - 1; i++) {
      Candidate candidate = candidates.get(i);
      passed += candidate.weight;
      if (passed >= target
          && (bounds.isEmpty()
              || order.compare(candidate.key, bounds.get(bounds.size() - 1)) > 0)) {
        bounds.add(candidate.key);
        target += step;
      }
    }
    return Collections.unmodifiableList(bounds);
  }
}
