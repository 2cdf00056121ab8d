package dev.chert.datasets;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Byte counts as people write them. Units are powers of 1024, as in the JVM's flags. */
public final class Sizes {
  private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?)([kmgt]?)b?");
  private static final String UNITS = " kmgt";

  private Sizes() {}

  public static long parse(String size) {
    Matcher match = SIZE.matcher(size.toLowerCase(Locale.ROOT));
    if (match.matches()) {
      long unit = 1L << 10 * UNITS.indexOf(match.group(2));
      BigInteger bytes =
          new BigDecimal(match.group(1)).multiply(BigDecimal.valueOf(unit)).toBigInteger();
      if (bytes.signum() > 0 && bytes.bitLength() < Long.SIZE) {
        return bytes.longValue();
      }
    }
    throw new IllegalArgumentException("'" + size + "' is not a size such as 500m or 10g");
  }

  public static String show(long bytes) {
    int unit = Math.min(UNITS.length() - 1, (63 - Long.numberOfLeadingZeros(bytes | 1)) / 10);
    return unit == 0
        ? bytes + " bytes"
        : String.format(
            Locale.ROOT, "%.1f %CiB", (double) bytes / (1L << 10 * unit), UNITS.charAt(unit));
  }
}
