/**
 * Seeded input files. {@link dev.chert.datasets.Datasets} writes those of the benchmarks, at any
 * scale; {@link dev.chert.datasets.DataCommand} writes one file of any size.
 */
@NullMarked
package dev.chert.datasets;

import org.jspecify.annotations.NullMarked;
