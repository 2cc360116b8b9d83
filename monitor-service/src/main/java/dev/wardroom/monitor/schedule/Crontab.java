package dev.wardroom.monitor.schedule;

import dev.wardroom.platform.problem.Problem;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Five fields, as crontab reads them, on a wall clock that has no zone. */
final class Crontab {
    /** 29 February falls on each day of the week within this many years. */
    private static final int HORIZON_YEARS = 41;

    private static final Pattern PART = Pattern.compile("(?:(\\*)|(\\w{1,9})(?:-(\\w{1,9}))?)(?:/(\\d{1,4}))?");

    private static final Map<String, String> SHORTHANDS = Map.of(
            "@hourly",
            "0 * * * *",
            "@daily",
            "0 0 * * *",
            "@midnight",
            "0 0 * * *",
            "@weekly",
            "0 0 * * 0",
            "@monthly",
            "0 0 1 * *",
            "@yearly",
            "0 0 1 1 *",
            "@annually",
            "0 0 1 1 *");

    /** @param names of the values from {@code min} on */
    private record Unit(String name, int min, int max, String names) {}

    private static final Unit MINUTE = new Unit("minute", 0, 59, "");
    private static final Unit HOUR = new Unit("hour", 0, 23, "");
    private static final Unit DAY = new Unit("day of the month", 1, 31, "");
    private static final Unit MONTH = new Unit(
            "month", 1, 12, "january february march april may june july august september october november december");
    private static final Unit WEEKDAY =
            new Unit("day of the week", 0, 7, "sunday monday tuesday wednesday thursday friday saturday");

    private final BitSet minutes;
    private final BitSet hours;
    private final BitSet days;
    private final BitSet months;
    private final BitSet weekdays;

    /** If neither day field starts with a star, a day that matches either one counts. */
    private final boolean eitherDay;

    Crontab(String expression) {
        String text = expression.strip().toLowerCase(Locale.ROOT);
        String[] fields = SHORTHANDS.getOrDefault(text, text).split("(?U)\\s+", -1);
        if (fields.length != 5) {
            throw Problem.invalid(
                    "schedule.cron must have five fields: minute, hour, day of the month, month and day of the week. This has "
                            + fields.length + ".");
        }
        minutes = values(fields[0], MINUTE);
        hours = values(fields[1], HOUR);
        days = values(fields[2], DAY);
        months = values(fields[3], MONTH);
        weekdays = values(fields[4], WEEKDAY);
        weekdays.set(7, weekdays.get(0) || weekdays.get(7));
        eitherDay = !fields[2].startsWith("*") && !fields[4].startsWith("*");
    }

    LocalDateTime after(LocalDateTime time) {
        LocalDateTime from = time.plusMinutes(1);
        for (LocalDate day = from.toLocalDate();
                day.getYear() <= from.getYear() + HORIZON_YEARS;
                day = day.plusDays(1)) {
            boolean first = day.equals(from.toLocalDate());
            for (int hour = matches(day) ? hours.nextSetBit(first ? from.getHour() : 0) : -1;
                    hour >= 0;
                    hour = hours.nextSetBit(hour + 1)) {
                int minute = minutes.nextSetBit(first && hour == from.getHour() ? from.getMinute() : 0);
                if (minute >= 0) {
                    return day.atTime(hour, minute);
                }
            }
        }
        throw Problem.invalid("schedule.cron names a date that never comes.");
    }

    private boolean matches(LocalDate day) {
        boolean ofMonth = days.get(day.getDayOfMonth());
        boolean ofWeek = weekdays.get(day.getDayOfWeek().getValue());
        return months.get(day.getMonthValue()) && (eitherDay ? ofMonth || ofWeek : ofMonth && ofWeek);
    }

    private static BitSet values(String field, Unit unit) {
        BitSet values = new BitSet();
        for (String part : field.split(",", -1)) {
            Matcher range = PART.matcher(part);
            if (!range.matches()) {
                throw refusal(unit, part, "is not a value, a range or a step, such as 5, 1-5 or */5");
            }
            boolean stepped = range.group(4) != null;
            int first = range.group(1) != null ? unit.min() : value(range.group(2), unit);
            int last = range.group(3) != null
                    ? value(range.group(3), unit)
                    : range.group(1) != null || stepped ? unit.max() : first;
            // Sunday ends a week as well as it starts one.
            last = unit.equals(WEEKDAY) && last == 0 && first > 0 ? 7 : last;
            int step = stepped ? Integer.parseInt(range.group(4)) : 1;
            if (last < first) {
                throw refusal(unit, part, "runs backwards. Write it as two ranges");
            }
            if (step < 1 || step > unit.max() + 1) {
                throw refusal(
                        unit,
                        part,
                        "must have a step from 1 to " + (unit.max() + 1) + ". For longer gaps, use an interval");
            }
            for (int value = first; value <= last; value += step) {
                values.set(value);
            }
        }
        return values;
    }

    private static int value(String word, Unit unit) {
        List<String> names = List.of(unit.names().split(" "));
        int value = word.matches("\\d+")
                ? Integer.parseInt(word)
                : IntStream.range(0, names.size())
                        .filter(index -> word.length() >= 3 && names.get(index).startsWith(word))
                        .map(index -> index + unit.min())
                        .findFirst()
                        .orElse(-1);
        if (value < unit.min() || value > unit.max()) {
            throw refusal(unit, word, "is not from " + unit.min() + " to " + unit.max());
        }
        return value;
    }

    private static Problem refusal(Unit unit, String part, String why) {
        return Problem.invalid("In schedule.cron, the " + unit.name() + " \"" + part + "\" " + why + ".");
    }
}
