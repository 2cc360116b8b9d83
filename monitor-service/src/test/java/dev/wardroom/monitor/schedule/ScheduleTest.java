package dev.wardroom.monitor.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
    private static List<Instant> times(Schedule schedule, String from, int count) {
        return Stream.iterate(Instant.parse(from), schedule::after)
                .skip(1)
                .limit(count)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            30 8 * * 1-5      | Europe/Paris     | 2027-03-26T00:00 | 03-26T07:30 03-29T06:30
            30 2 * * *        | Europe/Paris     | 2027-03-27T12:00 | 03-28T01:00 03-29T00:30
            0,30 2,3 * * *    | Europe/Paris     | 2027-03-27T12:00 | 03-28T01:00 03-28T01:30 03-29T00:00
            30 2 * * *        | Europe/Paris     | 2027-10-30T12:00 | 10-31T00:30 11-01T01:30
            30 2 * * *        | Europe/Paris     | 2027-10-31T01:10 | 11-01T01:30
            0 0 * * *         | America/Havana   | 2027-03-13T12:00 | 03-14T05:00 03-15T04:00
            0 0 13 * fri      | UTC              | 2027-01-07T00:00 | 01-08T00:00 01-13T00:00 01-15T00:00
            0 0 */2 * fri     | UTC              | 2027-01-02T00:00 | 01-15T00:00 01-29T00:00
            0 0 * * 7         | UTC              | 2027-01-01T00:00 | 01-03T00:00 01-10T00:00
            0 0 * * SAT-Sun   | UTC              | 2027-01-01T00:00 | 01-02T00:00 01-03T00:00 01-09T00:00
            5/20 09 1 Jan *   | asia/kolkata     | 2027-01-01T00:00 | 01-01T03:35 01-01T03:55 01-01T04:15
            0   0 31 * *      | America/New York | 2027-02-01T12:00 | 03-31T04:00 05-31T04:00
            @daily            | UTC              | 2027-01-01T00:00 | 01-02T00:00
            """)
    void cronReadsAsCrontabDoesAndEachLocalTimeFiresOnce(String cron, String zone, String from, String expected) {
        List<Instant> slots = Stream.of(expected.split(" "))
                .map(time -> Instant.parse("2027-" + time + ":00Z"))
                .toList();
        assertThat(times(new Schedule(cron, zone, null), from + ":00Z", slots.size()))
                .isEqualTo(slots);
    }

    @Test
    void inEveryZoneADailyTimeFiresOnceForEachDayOfAYear() {
        Random random = new Random(4);
        for (String zone : new TreeSet<>(ZoneId.getAvailableZoneIds())) {
            Schedule daily = new Schedule(random.nextInt(60) + " " + random.nextInt(4) + " * * *", zone, null);
            List<LocalDate> days = times(daily, "2027-01-01T00:00:00Z", 365).stream()
                    .map(slot -> LocalDate.ofInstant(slot, ZoneId.of(zone)))
                    .toList();
            assertThat(days)
                    .as(daily.toString())
                    .isEqualTo(days.getFirst()
                            .datesUntil(days.getFirst().plusDays(365))
                            .toList());
        }
    }

    @Test
    void anIntervalKeepsItsStepThroughADowntime() {
        Instant slot = Instant.parse("2027-01-01T00:00:00.250Z");
        Schedule schedule = new Schedule(null, null, 60);
        assertThat(schedule.after(slot, slot)).isEqualTo(slot.plusSeconds(60));
        assertThat(schedule.after(slot.plusSeconds(3605), slot)).isEqualTo(slot.plusSeconds(3660));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 8 * * *   | UTC       | This has 6
            60 * * * *    | UTC       | minute "60" is not from 0 to 59
            0 22-2 * * *  | UTC       | runs backwards
            */0 * * * *   | UTC       | must have a step
            */90 * * * *  | UTC       | use an interval
            0 0 ? * mon   | UTC       | is not a value
            0 0 30 feb *  | UTC       | never comes
            0 0 * * *     | Mars/Base | such as Europe/Paris
            """)
    void aRefusalNamesTheCause(String cron, String zone, String cause) {
        assertThatThrownBy(() -> new Schedule(cron, zone, null).after(Instant.now()))
                .hasMessageContaining(cause);
    }
}
