/**
 * UTF-8 text off-heap: finding bytes with SWAR or the Vector API, validation, and reading and
 * writing lines.
 */
@NullMarked
package dev.chert.vector.text;

import org.jspecify.annotations.NullMarked;
