package dev.wardroom.runner.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jboss.logging.Logger;

/** What the JDK does not tell about other processes. Linux has it in /proc, and macOS has ps. */
final class ProcessTable {
    private static final Logger LOG = Logger.getLogger(ProcessTable.class);
    private static final Path PROC = Path.of("/proc");
    private static final boolean HAS_PROC = Files.isDirectory(PROC.resolve("self"));

    private ProcessTable() {}

    /** The processes whose environment has this {@code NAME=value}. */
    static List<ProcessHandle> carrying(String variable) {
        if (HAS_PROC) {
            return ProcessHandle.allProcesses()
                    .filter(process -> read(process, "environ").contains(variable))
                    .toList();
        }
        try (BufferedReader lines = new ProcessBuilder("/bin/ps", "-xEww", "-o", "pid=,command=")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .inputReader(UTF_8)) {
            return lines.lines()
                    .filter(line -> line.contains(variable))
                    .flatMap(
                            line -> ProcessHandle.of(Long.parseLong(line.strip().split(" ", 2)[0])).stream())
                    .toList();
        } catch (IOException | UncheckedIOException | NumberFormatException e) {
            LOG.warnf("Cannot list processes, so a detached one may be missed: %s", e);
            return List.of();
        }
    }

    /** The JDK counts a zombie as alive, and in a container without an init it stays one for ever. */
    static boolean isRunning(ProcessHandle process) {
        if (!process.isAlive()) {
            return false;
        }
        String stat = read(process, "stat");
        return !stat.startsWith(") Z", stat.lastIndexOf(')'));
    }

    private static String read(ProcessHandle process, String file) {
        try {
            return new String(Files.readAllBytes(PROC.resolve(process.pid() + "/" + file)), UTF_8);
        } catch (IOException e) {
            // It has exited, or it is another user's.
            return "";
        }
    }
}
