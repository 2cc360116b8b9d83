package dev.wardroom.runner.process;

import dev.wardroom.contracts.resources.HostMemory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How much memory a machine has left. The JDK's own figure counts the file cache as used, so it is always low. */
public final class MemoryGauge {
    /** Where one version of Linux's control groups keeps a limit, the use, and the cache that is dropped first. */
    private record Controller(String name, String mount, String limit, String used, String cache) {}

    private static final List<Controller> CONTROLLERS = List.of(
            new Controller("", "sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"),
            new Controller(
                    "memory",
                    "sys/fs/cgroup/memory",
                    "memory.limit_in_bytes",
                    "memory.usage_in_bytes",
                    "total_inactive_file"));

    /** The level is the percentage that macOS's memory_pressure prints as free. */
    private static final List<String> SYSCTL = List.of("/usr/sbin/sysctl", "hw.memsize", "kern.memorystatus_level");

    private MemoryGauge() {}

    static Optional<HostMemory> local() {
        return System.getProperty("os.name").equals("Linux")
                ? ofLinux(Path.of("/"))
                : ofMac(String.join("\n", ProcessTable.outputOf(SYSCTL.toArray(String[]::new))));
    }

    /**
     * In one round trip, so of the groups only the top one counts, which in a container is its own.
     *
     * @param shell runs a script on the host, and answers its output
     */
    public static Optional<HostMemory> remote(UnaryOperator<String> shell) {
        String files = CONTROLLERS.stream()
                .flatMap(group -> Stream.of(group.limit(), group.used(), "memory.stat")
                        .map(file -> " /" + group.mount() + "/" + file))
                .collect(Collectors.joining());
        String said = shell.apply("grep -s '' /proc/meminfo /proc/self/cgroup" + files + "; " + String.join(" ", SYSCTL)
                + " 2>/dev/null; true");
        return ofLinux(
                        Path.of("/"),
                        file -> said.lines()
                                .filter(line -> line.startsWith(file + ":"))
                                .map(line -> line.substring(line.indexOf(':') + 1))
                                .collect(Collectors.joining("\n")))
                .or(() -> ofMac(said));
    }

    static Optional<HostMemory> ofLinux(Path root) {
        return ofLinux(root, MemoryGauge::textOf);
    }

    /** Of the machine and each group that holds this process, the one with the smallest share left. */
    private static Optional<HostMemory> ofLinux(Path root, Function<Path, String> files) {
        String groups = files.apply(root.resolve("proc/self/cgroup"));
        return Stream.concat(
                        ofMeminfo(files.apply(root.resolve("proc/meminfo"))).stream(),
                        CONTROLLERS.stream().flatMap(controller -> limits(root, groups, controller, files)))
                .min(Comparator.comparingDouble(memory -> (double) memory.availableBytes() / memory.totalBytes()));
    }

    private static Optional<HostMemory> ofMeminfo(String text) {
        return number(text, "MemTotal:")
                .flatMap(total -> number(text, "MemAvailable:").map(left -> new HostMemory(total * 1024, left * 1024)));
    }

    private static Stream<HostMemory> limits(
            Path root, String groups, Controller controller, Function<Path, String> files) {
        Path mount = root.resolve(controller.mount());
        return groups.lines()
                .map(line -> line.split(":", 3))
                .filter(row -> List.of(row[1].split(",", -1)).contains(controller.name()))
                .map(row -> mount.resolve(row[2].substring(1)).normalize())
                .flatMap(own -> Stream.iterate(own, group -> group != null && group.startsWith(mount), Path::getParent))
                .flatMap(group -> limit(group, controller, files).stream());
    }

    private static Optional<HostMemory> limit(Path group, Controller controller, Function<Path, String> files) {
        long cache = number(files.apply(group.resolve("memory.stat")), controller.cache() + " ")
                .orElse(0L);
        return number(files.apply(group.resolve(controller.limit())), "")
                .flatMap(limit -> number(files.apply(group.resolve(controller.used())), "")
                        .map(used -> new HostMemory(limit, Math.max(0, limit - Math.max(0, used - cache)))));
    }

    private static Optional<HostMemory> ofMac(String said) {
        return number(said, "hw.memsize:")
                .flatMap(total -> number(said, "kern.memorystatus_level:")
                        .map(level -> new HostMemory(total, total / 100 * level)));
    }

    /** A group without a limit says "max", or has a number of 19 digits. */
    private static Optional<Long> number(String text, String label) {
        return Pattern.compile("(?m)^" + Pattern.quote(label) + "\\s*(\\d{1,18})\\b")
                .matcher(text)
                .results()
                .map(match -> Long.valueOf(match.group(1)))
                .findFirst();
    }

    private static String textOf(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            // The other version of control groups, or a group outside this container.
            return "";
        }
    }
}
