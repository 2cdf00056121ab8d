package dev.chert.facade;

import dev.chert.runtime.Engine;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The group and tags of a thread's jobs, kept in its local properties under Spark's keys. */
public final class JobLabels {
  private static final String GROUP = "spark.jobGroup.id";
  private static final String TAGS = "spark.job.tags";

  private final Engine engine;

  public JobLabels(Engine engine) {
    this.engine = engine;
  }

  public void setGroup(@Nullable String group) {
    engine.setLocalProperty(GROUP, group);
  }

  public void setDescription(@Nullable String description) {
    engine.setLocalProperty("spark.job.description", description);
  }

  public void setInterruptOnCancel(@Nullable Boolean interrupt) {
    engine.setLocalProperty(
        "spark.job.interruptOnCancel", interrupt == null ? null : interrupt.toString());
  }

  public Set<String> tags() {
    return parse(engine.localProperty(TAGS));
  }

  public void addTag(String tag) {
    Set<String> tags = tags();
    tags.add(valid(tag));
    setTags(tags);
  }

  public void removeTag(String tag) {
    Set<String> tags = tags();
    tags.remove(valid(tag));
    setTags(tags);
  }

  public void setTags(Set<String> tags) {
    engine.setLocalProperty(TAGS, tags.isEmpty() ? null : String.join(",", tags));
  }

  public void cancelGroup(String group, String reason) {
    engine.cancelJobs(properties -> group.equals(properties.get(GROUP)), reason);
  }

  public void cancelTag(String tag, String reason) {
    String wanted = valid(tag);
    engine.cancelJobs(properties -> parse(properties.get(TAGS)).contains(wanted), reason);
  }

  private static Set<String> parse(@Nullable String tags) {
    return tags == null ? new TreeSet<>() : new TreeSet<>(Arrays.asList(tags.split(",")));
  }

  private static String valid(@Nullable String tag) {
    if (tag == null || tag.isEmpty() || tag.contains(",")) {
      throw new IllegalArgumentException(
          "A job tag cannot be null or empty, or contain a comma: " + tag);
    }
    return tag;
  }
}
