/** Two jobs, each spelled five ways. The spelling should not decide the speed. */
@NullMarked
package dev.chert.benchmarks.spellings;

import org.jspecify.annotations.NullMarked;
