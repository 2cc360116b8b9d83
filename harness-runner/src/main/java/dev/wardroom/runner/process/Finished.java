package dev.wardroom.runner.process;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** What a short-lived command left behind. */
public record Finished(int status, String output, String errors, boolean timedOut) {
    /** Codex's catalog of models is one line of nearly 1 MiB. */
    private static final int MAX_OUTPUT_BYTES = 16 * 1024 * 1024;

    /** Runs a command with no input, and ends it if it passes the limit. */
    public static Finished run(
            Transport host, List<String> command, String folder, Map<String, String> environment, Duration limit)
            throws IOException {
        return awaiting(host.start(command, folder, environment), limit);
    }

    public static Finished awaiting(Child child, Duration limit) throws IOException {
        child.input().close();
        CompletableFuture<String> output = Tail.of(child.output(), MAX_OUTPUT_BYTES);
        // Standard output closes when the command exits, since what it leaves running is ended with it.
        boolean timedOut = !Waits.isDone(output, limit);
        Child.Exit exit = child.end();
        return new Finished(exit.status(), output.getNow(""), exit.errors(), timedOut);
    }

    public boolean succeeded() {
        return status == 0 && !timedOut;
    }

    /** Why it failed, in its own words if it gave any. */
    public String complaint() {
        if (timedOut) {
            return "It did not finish in time.";
        }
        String said = (errors.isBlank() ? output : errors).strip();
        return said.isEmpty() ? "It exited with status " + status + "." : said;
    }
}
