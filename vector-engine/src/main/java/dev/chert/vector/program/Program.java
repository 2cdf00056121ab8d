package dev.chert.vector.program;

import dev.chert.vector.column.Lane;
import java.util.List;

/**
 * What to do for each row.
 *
 * @param inputs the columns that {@link Op#INPUT} reads
 * @param outputs the columns of the rows emitted, or of the groups' states
 */
public record Program(List<Lane> inputs, List<Lane> outputs, List<Statement> body) {}
