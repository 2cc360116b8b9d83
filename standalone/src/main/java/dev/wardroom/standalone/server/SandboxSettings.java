package dev.wardroom.standalone.server;

import dev.wardroom.standalone.Environment;
import dev.wardroom.standalone.Home;
import dev.wardroom.standalone.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Tells the runner what to keep from agents, since here they share a machine and an account with the server. */
final class SandboxSettings {
    private static final String PREFIX = "wardroom.runner.sandbox.";

    private SandboxSettings() {}

    static Map<String, Object> of(Home home) {
        Map<String, Object> settings = new HashMap<>();
        settings.put(PREFIX + "off", isOff());
        settings.put(PREFIX + "hide[0]", home.server());
        // The demo has a home of its own, and must not be a way into the real one.
        Path usual = Home.fromEnvironment().server();
        if (!usual.equals(home.server()) && Files.isDirectory(usual)) {
            settings.put(PREFIX + "hide[1]", usual);
        }
        // The launcher makes the installation the working folder.
        settings.put(PREFIX + "read-only[0]", Path.of("").toAbsolutePath());
        settings.put(PREFIX + "read-only[1]", System.getProperty("java.home"));
        return settings;
    }

    private static boolean isOff() {
        String value = Environment.variable("WARDROOM_SANDBOX").orElse("on");
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "on", "true", "yes", "1" -> false;
            case "off", "false", "no", "0" -> true;
            default -> throw new Refusal("WARDROOM_SANDBOX must be on or off, not " + value + ".");
        };
    }
}
