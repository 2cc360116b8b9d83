package dev.wardroom.standalone.doctor;

import dev.wardroom.standalone.Home;
import dev.wardroom.standalone.Refusal;
import dev.wardroom.standalone.server.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** What can be checked without a server. */
final class MachineChecks {
    /** PostgreSQL stops when it cannot write its log, and Kafka and a few attachments can take this much in a day. */
    private static final long MIN_FREE_BYTES = FileUtils.ONE_GB;

    private MachineChecks() {}

    /** An older Java cannot run this command, so only the locale is left to be wrong. */
    static Finding java() {
        String java = Runtime.version() + " in " + System.getProperty("java.home");
        String encoding = System.getProperty("native.encoding");
        return "UTF-8".equals(encoding)
                ? Finding.ok("Java", java)
                : Finding.fault(
                        "Java",
                        java + " spells file names in " + encoding,
                        "Install a UTF-8 locale, and set LC_ALL to it.");
    }

    static List<Finding> home(Home home) throws IOException {
        Path existing = home.root();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        List<Finding> findings = new ArrayList<>();
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            findings.add(unwritable(existing));
        } else if (Files.notExists(home.server())) {
            findings.add(Finding.note(
                    "Home",
                    home.root() + " holds no data yet",
                    "`wardroom up` fills it. If your data is elsewhere, set WARDROOM_HOME."));
        } else {
            for (Path folder : List.of(home.server(), home.runner())) {
                if (Files.exists(folder)) {
                    findings.add(privacy(folder));
                }
            }
        }
        findings.add(disk(existing));
        return findings;
    }

    private static Finding privacy(Path folder) throws IOException {
        if (!Files.isWritable(folder)) {
            return unwritable(folder);
        }
        String mode = PosixFilePermissions.toString(Files.getPosixFilePermissions(folder));
        return mode.endsWith("------")
                ? Finding.ok("Home", folder + " is private")
                : Finding.fault("Home", folder + " is open to other accounts (" + mode + ")", "Run `chmod 700` on it.");
    }

    private static Finding unwritable(Path path) {
        return Finding.fault(
                "Home",
                path + " is not a folder that this account can write",
                "Run Wardroom as its owner, or set WARDROOM_HOME to another folder.");
    }

    static Finding disk(Path folder) throws IOException {
        long free = Files.getFileStore(folder).getUsableSpace();
        String text = FileUtils.byteCountToDisplaySize(free) + " free for " + folder;
        return free < MIN_FREE_BYTES
                ? Finding.fault("Disk", "only " + text, "Free at least 1 GB: the database stops when the disk is full.")
                : Finding.ok("Disk", text);
    }

    /** For a server that is not running: whether it could listen. */
    static Finding port() throws IOException {
        try {
            Address address = Address.fromEnvironment();
            address.requireFree();
            return Finding.ok("Port", address.port() + " is free");
        } catch (Refusal refusal) {
            return Finding.fault(
                            "Port",
                            "the server could not listen where its settings say",
                            "Correct the setting, or stop the program that has the port.")
                    .quoting(refusal.getMessage());
        }
    }
}
