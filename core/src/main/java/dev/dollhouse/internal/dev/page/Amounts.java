package dev.dollhouse.internal.dev.page;

import java.util.List;
import java.util.Locale;

/** Puts numbers in the units that are easiest to read. */
final class Amounts {
  private static final List<String> SIZES = List.of("B", "KB", "MB", "GB", "TB");
  private static final List<String> TIMES = List.of("ms", "s", "min", "h", "d");
  private static final List<Integer> TIME_STEPS = List.of(1000, 60, 60, 24);

  private Amounts() {}

  static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  static String count(long number, String noun) {
    return number(number) + ' ' + noun + (number == 1 ? "" : "s");
  }

  static String entries(long number) {
    return number(number) + (number == 1 ? " entry" : " entries");
  }

  /** Never rounds a share to 0% or 100%. */
  static String percent(double share) {
    long percent = Math.round(share * 100);
    if (percent == 0 && share > 0) {
      return "<1%";
    }
    return percent == 100 && share < 1 ? ">99%" : percent + "%";
  }

  static String size(long bytes) {
    double amount = (double) bytes;
    int unit = 0;
    for (; amount >= 1024 && unit < SIZES.size() - 1; unit++) {
      amount /= 1024;
    }
    return rounded(amount) + ' ' + SIZES.get(unit);
  }

  static String time(double millis) {
    double amount = millis;
    int unit = 0;
    for (; unit < TIME_STEPS.size() && Math.round(amount) >= TIME_STEPS.get(unit); unit++) {
      amount /= TIME_STEPS.get(unit);
    }
    return rounded(amount) + ' ' + TIMES.get(unit);
  }

  private static String rounded(double amount) {
    return amount < 10
        ? String.format(Locale.ROOT, "%.1f", amount).replace(".0", "")
        : number(Math.round(amount));
  }
}
