package dev.chert.benchmarks.harness;

import dev.chert.benchmarks.Timing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * How one contender fares against another on a job. Each ratio is the other's figure over the
 * contender's, so above 1 is a win. The memory ratio is NaN where the system does not tell.
 */
record Lead(
    String job,
    List<String> groups,
    String of,
    String over,
    double warm,
    double cold,
    double memory) {
  /** Geometric means over a group's jobs, and the lowest ratios among them. */
  record Mean(
      String group,
      String of,
      String over,
      int jobs,
      double warm,
      double lowestWarm,
      String lowestJob,
      double cold,
      double memory,
      double lowestMemory) {}

  /** Chert against everyone, and each of its variants against the other engines. */
  static List<Lead> all(List<Contender> contenders, List<Result> results) {
    List<Lead> leads = new ArrayList<>();
    for (Contender one : contenders) {
      for (Contender other : contenders) {
        boolean compared =
            one.equals(contenders.get(0))
                ? !other.equals(one)
                : one.engine() == Contender.Engine.CHERT && other.engine() != one.engine();
        for (Result result : results) {
          Timing ours = result.timings().get(one.name());
          Timing theirs = result.timings().get(other.name());
          if (compared && ours != null && theirs != null) {
            leads.add(
                new Lead(
                    result.job(),
                    result.groups(),
                    one.name(),
                    other.name(),
                    theirs.warm() / ours.warm(),
                    theirs.cold() / ours.cold(),
                    (double) theirs.peakBytes() / ours.peakBytes()));
          }
        }
      }
    }
    return leads;
  }

  static List<Mean> means(List<Lead> leads) {
    List<Mean> means = new ArrayList<>();
    for (String group :
        leads.stream().flatMap(lead -> lead.groups().stream()).distinct().toList()) {
      List<Lead> members = leads.stream().filter(lead -> lead.groups().contains(group)).toList();
      for (List<String> pair : members.stream().map(Lead::pair).distinct().toList()) {
        List<Lead> jobs = members.stream().filter(lead -> lead.pair().equals(pair)).toList();
        Lead lowest = jobs.stream().min(Comparator.comparingDouble(Lead::warm)).orElseThrow();
        means.add(
            new Mean(
                group,
                lowest.of(),
                lowest.over(),
                jobs.size(),
                mean(jobs, Lead::warm),
                lowest.warm(),
                lowest.job(),
                mean(jobs, Lead::cold),
                mean(jobs, Lead::memory),
                jobs.stream().mapToDouble(Lead::memory).min().orElseThrow()));
      }
    }
    return means;
  }

  private List<String> pair() {
    return List.of(of, over);
  }

  private static double mean(List<Lead> leads, ToDoubleFunction<Lead> ratio) {
    return Math.exp(leads.stream().mapToDouble(ratio).map(Math::log).average().orElseThrow());
  }
}
