/** Ten jobs that each stress one kind of work: scanning, hashing, sorting, joining, calling. */
@NullMarked
package dev.chert.benchmarks.reference;

import org.jspecify.annotations.NullMarked;
