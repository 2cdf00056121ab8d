/**
 * Local files: listing, splits and compression as Hadoop has them, and output committed by rename.
 */
@NullMarked
package dev.chert.runtime.io;

import org.jspecify.annotations.NullMarked;
