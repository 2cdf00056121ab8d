/**
 * JMH benchmarks of the kernels, on one thread. A score in ns/op is the time per row or value; one
 * in ops/ns counts bytes, and so is GB/s.
 */
@NullMarked
package dev.chert.microbenchmarks;

import org.jspecify.annotations.NullMarked;
