package dev.chert.benchmarks.harness;

import com.google.common.xml.XmlEscapers;
import dev.chert.benchmarks.Timing;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The warm times as SVG: a bar per contender, to scale with the slowest on that job. */
final class Chart {
  private static final List<String> COLOURS =
      List.of("#0b6e8a", "#d9822b", "#8a8f98", "#5fb3c9", "#7a5195", "#59935b");
  private static final int WIDTH = 820;
  private static final int LEFT = 160;
  private static final int LONGEST_BAR = 440;
  private static final int BAR_PITCH = 15;

  private final StringBuilder svg = new StringBuilder();

  private Chart() {}

  static String draw(String caption, List<Contender> contenders, List<Result> results) {
    Chart chart = new Chart();
    List<String> names = contenders.stream().map(Contender::name).toList();
    chart.text(16, 26, "font-size='15' font-weight='bold'", "Warm time per job: shorter is better");
    chart.text(16, 44, "fill='#57606a'", caption);
    int y = 62;
    for (Result result : results) {
      if (!result.timings().isEmpty()) {
        y = chart.job(result, names, y) + 12;
      }
    }
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d' \
        font-family='Helvetica, Arial, sans-serif' font-size='12' fill='#1f2328'>
        <rect width='100%%' height='100%%' rx='6' fill='#ffffff'/>
        %3$s</svg>
        """,
        WIDTH,
        y + 4,
        chart.svg);
  }

  /** Returns the y below it. */
  private int job(Result result, List<String> names, int top) {
    double slowest =
        result.timings().values().stream().mapToDouble(Timing::warm).max().orElseThrow();
    Timing chert = result.timings().get(BenchCommand.CHERT);
    text(LEFT - 10, top + 11, "text-anchor='end' font-weight='bold'", result.job());
    int y = top;
    for (Map.Entry<String, Timing> entry : result.timings().entrySet()) {
      double millis = entry.getValue().warm();
      int length = (int) Math.max(1, Math.round(LONGEST_BAR * millis / slowest));
      String colour = COLOURS.get(names.indexOf(entry.getKey()) % COLOURS.size());
      svg.append(
          "<rect x='"
              + LEFT
              + "' y='"
              + y
              + "' width='"
              + length
              + "' height='13' fill='"
              + colour
              + "'/>\n");
      String label = entry.getKey() + " " + TextReport.number(millis) + " ms";
      if (chert != null && !chert.equals(entry.getValue())) {
        label += " (" + TextReport.times(millis / chert.warm()) + ")";
      }
      text(LEFT + length + 6, y + 11, "", label);
      y += BAR_PITCH;
    }
    return y;
  }

  private void text(int x, int y, String style, String text) {
    svg.append("<text x='" + x + "' y='" + y + "' " + style + ">");
    svg.append(XmlEscapers.xmlContentEscaper().escape(text)).append("</text>\n");
  }
}
