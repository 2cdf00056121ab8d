/**
 * What stands behind Spark's classes and belongs to no single operator: the running context, its
 * tasks, and the values that they share with the driver.
 */
@NullMarked
package dev.chert.facade;

import org.jspecify.annotations.NullMarked;
