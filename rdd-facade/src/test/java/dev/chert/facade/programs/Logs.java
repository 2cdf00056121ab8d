package dev.chert.facade.programs;

import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Logs through all three APIs after a job has run, at the level given, if any. */
public final class Logs {
  private Logs() {}

  public static void main(String[] args) {
    try (JavaSparkContext sc = new JavaSparkContext("local", "logs")) {
      sc.parallelize(List.of(1, 2)).distinct().count();
      List.of(args).forEach(sc::setLogLevel);
      MDC.put("api", "slf4j");
      LoggerFactory.getLogger("mine").info("by " + MDC.get("api"));
      org.apache.log4j.Logger.getLogger("mine").warn("by log4j 1");
      org.apache.logging.log4j.LogManager.getLogger("mine").debug("by log4j 2");
      sc.setLogLevel("OFF");
      LoggerFactory.getLogger("mine").error("silenced");
    }
  }
}
