package dev.chert.datasets;

import static dev.chert.datasets.Draws.zipf;

import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;

/** The input of the field programs and the spellings. Like real files, some have a few bad rows. */
final class FieldData {
  private static final String[] REGIONS = {
    "North", "South", "East", "West", "Central", "Overseas", "Online", "Île-de-France"
  };
  private static final String[] SEGMENTS = {"consumer", "corporate", "education", "government"};
  private static final String[] STOP_WORDS = {"the", "of", "and", "a", "to", "in", "is", "it"};
  private static final String[] SHIP_MODES = {"AIR", "RAIL", "SHIP", "TRUCK", "MAIL"};
  private static final int[] STATUSES = {
    200, 200, 200, 200, 200, 200, 200, 304, 304, 301, 404, 500
  };
  private static final int MOVIES = 4_000;

  private final double scale;
  private final String[] words = Draws.vocabulary(new SplittableRandom(2), 50_000);
  private final int customers;

  FieldData(double scale) {
    this.scale = scale;
    this.customers = scaled(100_000);
    System.arraycopy(STOP_WORDS, 0, words, 0, STOP_WORDS.length);
  }

  List<Series> series() {
    return List.of(
        file("access.log", scaled(3_000_000), this::request),
        file("sales.csv", scaled(4_000_000), this::sale),
        file(
            "customers.csv",
            customers,
            (random, i) -> i + "," + word(random) + "," + pick(random, SEGMENTS)),
        file("events.tsv", scaled(2_000_000), this::event),
        file("documents.tsv", scaled(80_000), this::document),
        file("links.txt", scaled(600_000), (random, i) -> Draws.link(random, scaled(60_000) + 1)),
        file("vectors.txt", scaled(1_000_000), FieldData::vector),
        file("lineitem.tbl", scaled(4_000_000), this::lineItem),
        file("ratings.dat", scaled(3_000_000), FieldData::rating),
        file(
            "movies.dat",
            MOVIES,
            (random, i) ->
                i
                    + "::"
                    + word(random)
                    + " "
                    + word(random)
                    + " ("
                    + random.nextInt(1950, 2020)
                    + ")::Drama|Comedy"),
        file("weather.txt", scaled(4_000_000), FieldData::reading),
        file("sentences.txt", scaled(1_500_000), (random, i) -> Draws.sentence(random, words)),
        file(
            "scores.csv",
            scaled(6_000_000),
            (random, i) -> "class-" + random.nextInt(2_000) + "," + random.nextInt(101)));
  }

  private static Series file(String name, int lines, Line line) {
    return new Series(
        new SplittableRandom(name.hashCode()), List.of(new Series.Part(name, lines, line)));
  }

  private int scaled(int atScaleOne) {
    return Series.scaled(atScaleOne, scale);
  }

  /** The common log format. */
  private String request(SplittableRandom random, long number) {
    int client = zipf(random, 200_000);
    String host = "10." + (client >> 16) + "." + (client >> 8 & 255) + "." + (client & 255);
    if (number % 500 == 499) {
      return host + " - - [truncated";
    }
    int status = STATUSES[random.nextInt(STATUSES.length)];
    return host
        + " - - ["
        + padded(random.nextInt(1, 29), 2)
        + "/Mar/2024:"
        + padded(random.nextInt(24), 2)
        + ":"
        + padded(random.nextInt(60), 2)
        + ":"
        + padded(random.nextInt(60), 2)
        + " +0000] \""
        + (random.nextInt(10) == 0 ? "POST" : "GET")
        + " /"
        + words[zipf(random, 30)]
        + "/"
        + words[zipf(random, 500)]
        + ".html HTTP/1.1\" "
        + status
        + " "
        + (status == 304 ? "-" : Integer.toString(random.nextInt(200, 50_000)));
  }

  private String sale(SplittableRandom random, long number) {
    if (number == 0) {
      return "order_id,date,region,product,quantity,price,customer_id";
    }
    return number
        + ","
        + LocalDate.of(2022, 1, 1).plusDays(random.nextInt(730))
        + ","
        + pick(random, REGIONS)
        + ",P"
        + zipf(random, 5_000)
        + ","
        + random.nextInt(1, 10)
        + ","
        + (number % 1_000 == 999 ? "N/A" : money(random.nextInt(99, 50_000)))
        + ","
        + random.nextInt(customers + customers / 20);
  }

  /** Columns: user, epoch seconds, page. A user's events cluster in a few bursts. */
  private String event(SplittableRandom random, long number) {
    int user = random.nextInt(customers);
    long burst = (user * 7_919L + random.nextInt(4) * 400_009L) % (14 * 86_400);
    return "u"
        + user
        + "\t"
        + (1_700_000_000L + burst + random.nextInt(5_000))
        + "\t/"
        + words[zipf(random, 200)];
  }

  private String document(SplittableRandom random, long number) {
    StringBuilder text = new StringBuilder("doc").append(number).append('\t');
    for (int sentence = 0; sentence < 3; sentence++) {
      String line = Draws.sentence(random, words);
      text.append(Character.toUpperCase(line.charAt(0))).append(line, 1, line.length());
      text.append(random.nextInt(100) == 0 ? ", café! " : ". ");
    }
    return text.toString().strip();
  }

  /** A label of 1 or -1, then four coordinates near one of eight centres. */
  private static String vector(SplittableRandom random, long number) {
    int centre = random.nextInt(8);
    StringBuilder line = new StringBuilder(centre % 2 == 0 ? "-1" : "1");
    for (int axis = 0; axis < 4; axis++) {
      int thousandths = (centre >> axis & 1) * 4_000 + random.nextInt(-3_500, -500);
      line.append(' ').append(thousandths / 1_000.0);
    }
    return line.toString();
  }

  /** The sixteen columns of TPC-H's line items. */
  private String lineItem(SplittableRandom random, long number) {
    int quantity = random.nextInt(1, 51);
    LocalDate shipped = LocalDate.of(1992, 1, 2).plusDays(random.nextInt(2_526));
    LocalDate received = shipped.plusDays(random.nextInt(1, 31));
    LocalDate today = LocalDate.of(1995, 6, 17);
    String returned = random.nextBoolean() ? "R" : "A";
    return (number / 4 + 1)
        + "|"
        + random.nextInt(200_000)
        + "|"
        + random.nextInt(10_000)
        + "|"
        + (number % 4 + 1)
        + "|"
        + quantity
        + "|"
        + money(quantity * random.nextInt(90_000, 200_000))
        + "|"
        + money(random.nextInt(11))
        + "|"
        + money(random.nextInt(9))
        + "|"
        + (received.isAfter(today) ? "N" : returned)
        + "|"
        + (shipped.isAfter(today) ? "O" : "F")
        + "|"
        + shipped
        + "|"
        + shipped.plusDays(10)
        + "|"
        + received
        + "|NONE|"
        + pick(random, SHIP_MODES)
        + "|"
        + word(random)
        + " "
        + word(random)
        + "|";
  }

  /** Columns: user, movie, stars, epoch seconds. */
  private static String rating(SplittableRandom random, long number) {
    int movie = zipf(random, MOVIES);
    int stars = Math.min(5, 1 + movie % 3 + random.nextInt(4));
    return random.nextInt(70_000)
        + "::"
        + movie
        + "::"
        + stars
        + "::"
        + random.nextInt(950_000_000, 1_050_000_000);
  }

  /** Fixed widths: station 6, date 8, signed tenths of a degree 5 (+9999 if missing), quality 1. */
  private static String reading(SplittableRandom random, long number) {
    int tenths = random.nextInt(100) == 0 ? 9999 : random.nextInt(-200, 200) + random.nextInt(250);
    return padded(random.nextInt(500) * 37, 6)
        + random.nextInt(1990, 2020)
        + padded(random.nextInt(1, 13), 2)
        + padded(random.nextInt(1, 29), 2)
        + (tenths < 0 ? "-" : "+")
        + padded(Math.abs(tenths), 4)
        + "1111145923".charAt(random.nextInt(10));
  }

  private String word(SplittableRandom random) {
    return pick(random, words);
  }

  private static String pick(SplittableRandom random, String[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String money(int cents) {
    return cents / 100 + "." + padded(cents % 100, 2);
  }

  private static String padded(int number, int width) {
    String digits = Integer.toString(number);
    return "0".repeat(width - digits.length()) + digits;
  }
}
