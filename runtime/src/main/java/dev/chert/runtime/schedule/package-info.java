/**
 * Jobs: the order of their stages, shuffles shared between them, cancellation, and results in
 * partition order.
 */
@NullMarked
package dev.chert.runtime.schedule;

import org.jspecify.annotations.NullMarked;
