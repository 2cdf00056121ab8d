/** Logging for the program: Log4j behind SLF4J as on Spark, started only if the program logs. */
@NullMarked
package dev.chert.facade.logging;

import org.jspecify.annotations.NullMarked;
