/** Java serialization and Kryo, for functions and for rows that have no column form. */
@NullMarked
package dev.chert.facade.serial;

import org.jspecify.annotations.NullMarked;
