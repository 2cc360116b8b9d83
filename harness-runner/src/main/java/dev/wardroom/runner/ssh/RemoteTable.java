package dev.wardroom.runner.ssh;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.runner.ProcessSample;
import dev.wardroom.runner.process.Child;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A host's processes at one moment: from /proc on Linux, where ps may be missing, and from ps elsewhere. */
record RemoteTable(Map<Long, Row> rows, Set<Long> marked) {
    /** Defines {@code born PID}, which prints what {@link Row#born} holds. */
    static final String BORN = """
            born() {
              if [ -r /proc/self/stat ]; then
                read -r boot </proc/sys/kernel/random/boot_id
                stat=; while read -r part; do stat="$stat$part"; done <"/proc/$1/stat"
                set -- ${stat##*\\) }; echo "$boot/${20}"
              else
                echo $(LC_ALL=C TZ=UTC ps -o lstart= -p "$1")
              fi
            } 2>/dev/null
            """;

    static final String PS = "LC_ALL=C TZ=UTC ps -A -o pid= -o ppid= -o state= -o rss= -o time= -o lstart= -o comm=";

    private static final Pattern STAT = Pattern.compile("(?ms)^(\\d+) \\((.{0,64}?)\\) (\\w(?: -?\\d+){21})");
    private static final Pattern LISTED =
            Pattern.compile("(?m)^ *(\\d+) +(\\d+) +(\\S+) +(\\d+) +([\\d:.-]+) +((?:\\S+ +){4}\\d+) +(.*)$");
    private static final Pattern HEADING = Pattern.compile("proc (\\S*) (\\d*)\n");
    private static final Pattern MARKED = Pattern.compile("(?m)^(?:/proc/(\\d+)/environ|marked (\\d+))$");
    /** Linux counts in hundredths of a second on every architecture in use. */
    private static final int MILLIS_PER_TICK = 10;

    /** @param born tells it from any other process that has had its id, before or after a reboot */
    record Row(long parent, String born, ProcessSample sample) {}

    /** @param marker the value of the variable that a tree's processes carry, or nothing if none is looked for */
    static RemoteTable read(Console console, @Nullable String marker) {
        // The brackets keep the search from finding its own arguments.
        String pattern = marker == null ? "" : "'[A]" + Child.MARKER_VARIABLE.substring(1) + "=" + marker + "'";
        RemoteTable table = parse(console.run("""
                        export LC_ALL=C; pattern=%s
                        if [ -r /proc/self/stat ]; then
                          echo "proc $(cat /proc/sys/kernel/random/boot_id) $(getconf PAGESIZE)"
                          [ -z "$pattern" ] || grep -l "$pattern" /proc/[0-9]*/environ
                          cat /proc/[0-9]*/stat
                        else
                          [ -z "$pattern" ] || ps -xEww -o pid= -o command= | grep "$pattern" | awk '{ print "marked", $1 }'
                          %s
                        fi""".formatted(pattern, PS)).text());
        if (table.rows().isEmpty()) {
            throw SshFailures.refused("The host's processes cannot be listed. It needs /proc, or a working ps.");
        }
        return table;
    }

    /** Zombies are left out. */
    static RemoteTable parse(String text) {
        Matcher heading = HEADING.matcher(text);
        Stream<Row> rows = heading.lookingAt()
                ? STAT.matcher(text)
                        .results()
                        .filter(stat -> !stat.group(3).startsWith("Z"))
                        .map(stat -> ofStat(stat, heading.group(1), heading.group(2)))
                : LISTED.matcher(text)
                        .results()
                        .filter(line -> !line.group(3).startsWith("Z"))
                        .map(RemoteTable::ofPs);
        return new RemoteTable(
                rows.collect(Collectors.toMap(row -> row.sample().pid(), row -> row, (first, _) -> first)),
                MARKED.matcher(text)
                        .results()
                        .map(found -> Long.valueOf(requireNonNullElse(found.group(1), found.group(2))))
                        .collect(Collectors.toSet()));
    }

    /** The fields of proc(5), from the state on. */
    private static Row ofStat(MatchResult stat, String boot, String pageBytes) {
        String[] fields = stat.group(3).split(" ", -1);
        return new Row(
                Long.parseLong(fields[1]),
                boot + "/" + fields[19],
                new ProcessSample(
                        Long.parseLong(stat.group(1)),
                        stat.group(2),
                        pageBytes.isEmpty() ? null : Long.parseLong(fields[21]) * Long.parseLong(pageBytes),
                        (Long.parseLong(fields[11]) + Long.parseLong(fields[12])) * MILLIS_PER_TICK));
    }

    private static Row ofPs(MatchResult line) {
        return new Row(
                Long.parseLong(line.group(2)),
                line.group(6).replaceAll(" +", " "),
                new ProcessSample(
                        Long.parseLong(line.group(1)),
                        line.group(7).replaceFirst(".*/", ""),
                        Long.parseLong(line.group(4)) * 1024,
                        millisOf(line.group(5))));
    }

    /** {@code [[days-]hours:]minutes:seconds}, where macOS adds hundredths. */
    private static long millisOf(String time) {
        List<String> parts = List.of(time.split("[-:]")).reversed();
        int[] seconds = {1, 60, 3600, 86_400};
        return Math.round(1000
                * IntStream.range(0, Math.min(parts.size(), seconds.length))
                        .mapToDouble(at -> Double.parseDouble(parts.get(at)) * seconds[at])
                        .sum());
    }
}
