package dev.wardroom.runner.process;

import dev.wardroom.contracts.resources.HostMemory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How much memory this machine has left. The JDK's own figure counts the file cache as used, so it is always low. */
public final class LocalMemory {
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

    private LocalMemory() {}

    static Optional<HostMemory> read() {
        return System.getProperty("os.name").equals("Linux") ? ofLinux(Path.of("/")) : ofMac();
    }

    /** Of the machine and each group that holds this process, the one with the smallest share left. */
    static Optional<HostMemory> ofLinux(Path root) {
        String groups = textOf(root.resolve("proc/self/cgroup"));
        return Stream.concat(
                        ofMeminfo(textOf(root.resolve("proc/meminfo"))).stream(),
                        CONTROLLERS.stream().flatMap(controller -> limits(root, groups, controller)))
                .min(Comparator.comparingDouble(memory -> (double) memory.availableBytes() / memory.totalBytes()));
    }

    public static Optional<HostMemory> ofMeminfo(String text) {
        return number(text, "MemTotal:")
                .flatMap(total -> number(text, "MemAvailable:").map(left -> new HostMemory(total * 1024, left * 1024)));
    }

    private static Stream<HostMemory> limits(Path root, String groups, Controller controller) {
        Path mount = root.resolve(controller.mount());
        return groups.lines()
                .map(line -> line.split(":", 3))
                .filter(row -> List.of(row[1].split(",", -1)).contains(controller.name()))
                .map(row -> mount.resolve(row[2].substring(1)).normalize())
                .flatMap(own -> Stream.iterate(own, group -> group != null && group.startsWith(mount), Path::getParent))
                .flatMap(group -> limit(group, controller).stream());
    }

    private static Optional<HostMemory> limit(Path group, Controller controller) {
        long cache = number(textOf(group.resolve("memory.stat")), controller.cache() + " ")
                .orElse(0L);
        return number(textOf(group.resolve(controller.limit())), "")
                .flatMap(limit -> number(textOf(group.resolve(controller.used())), "")
                        .map(used -> new HostMemory(limit, Math.max(0, limit - Math.max(0, used - cache)))));
    }

    /** The level is the percentage that memory_pressure prints as free. */
    private static Optional<HostMemory> ofMac() {
        String said =
                String.join("\n", ProcessTable.outputOf("/usr/sbin/sysctl", "hw.memsize", "kern.memorystatus_level"));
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
