/**
 * Hadoop's formats and file systems, on the real Hadoop client. Only code in this package makes the
 * JVM load Hadoop, and a job on local text runs none that does.
 */
@NullMarked
package dev.chert.facade.hadoop;

import org.jspecify.annotations.NullMarked;
