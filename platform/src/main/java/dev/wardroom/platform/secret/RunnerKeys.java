package dev.wardroom.platform.secret;

import java.util.regex.Pattern;

/** Each runner has a key of its own. session-service derives them all from a root, which no runner holds. */
public final class RunnerKeys {
    private static final Pattern ID = Pattern.compile("[\\w.-]{1,200}");

    private RunnerKeys() {}

    /** Whether this process has that runner's key. The id may come from anyone. */
    public static boolean held(Secrets secrets, String runnerId) {
        return ID.matcher(runnerId).matches() && (secrets.has(Secrets.RUNNER_ROOT_KEY) || secrets.has(file(runnerId)));
    }

    public static String of(Secrets secrets, String runnerId) {
        if (!ID.matcher(runnerId).matches()) {
            throw new IllegalArgumentException("A runner's id must be 1 to 200 letters, digits, dots, _ or -");
        }
        if (!secrets.has(Secrets.RUNNER_ROOT_KEY)) {
            return secrets.get(file(runnerId));
        }
        // As deploy/runner-key.sh does. The root comes last, so that no key can be extended into another.
        return Sha256.hex(runnerId + ":" + secrets.get(Secrets.RUNNER_ROOT_KEY));
    }

    private static String file(String runnerId) {
        return "runner-key-" + runnerId;
    }
}
