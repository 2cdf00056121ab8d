package org.apache.spark.sql;

import org.apache.spark.SparkThrowable;

/** A path given to {@link DataFrameReader} does not exist. Checked, but thrown undeclared. */
public class AnalysisException extends Exception implements SparkThrowable {
  private static final long serialVersionUID = 1L;

  AnalysisException(String message) {
    super("[PATH_NOT_FOUND] " + message);
  }

  @Override
  public String getCondition() {
    return "PATH_NOT_FOUND";
  }
}
