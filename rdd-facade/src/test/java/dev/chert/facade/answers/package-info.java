/**
 * Tests in plain Spark API. {@code mvn test} runs them on Chert, and {@code mvn verify} on real
 * Spark as well, so that every expected value is known to be Spark's.
 */
package dev.chert.facade.answers;
