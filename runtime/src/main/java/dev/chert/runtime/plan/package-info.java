/** What to compute: nodes, their partitioners and lineage, and how a lineage is cut into stages. */
@NullMarked
package dev.chert.runtime.plan;

import org.jspecify.annotations.NullMarked;
