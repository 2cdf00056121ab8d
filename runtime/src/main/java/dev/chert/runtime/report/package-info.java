/** What the user sees of a job on stderr: the explanation and the progress bar. */
@NullMarked
package dev.chert.runtime.report;

import org.jspecify.annotations.NullMarked;
