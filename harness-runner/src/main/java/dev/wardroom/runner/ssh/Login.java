package dev.wardroom.runner.ssh;

import dev.wardroom.contracts.host.SshTarget;
import dev.wardroom.runner.process.Child;
import dev.wardroom.runner.process.Finished;
import dev.wardroom.runner.process.HostEnvironment;
import dev.wardroom.runner.process.SearchPath;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a person finds on signing in to a host. */
record Login(HostEnvironment environment, List<String> searchPath) {
    /** Where Wardroom keeps attachments and installed CLIs, below the home. */
    private static final String OWN_FOLDER = ".local/share/wardroom";

    private static final Duration SHELL_PATIENCE = Duration.ofSeconds(10);
    private static final String MARK = "wardroom-environment";
    /** The same in every shell. The mark sets it apart from what a profile prints. */
    private static final String PRINT = "echo " + MARK + "; /usr/bin/env -0";

    static Login of(SshTarget target, Console console, RemoteProcesses processes) {
        Map<String, String> given = variablesIn(console.run(PRINT).text());
        String home = given.get("HOME");
        if (home == null) {
            throw SshFailures.refused(
                    target.destination() + " did not tell its HOME. Wardroom needs Linux, or macOS 13 or later.");
        }
        Map<String, String> variables = new HashMap<>(given);
        variables.putAll(askLoginShell(target, processes, given, home));
        // An agent that a profile started ended with that shell.
        variables.compute("SSH_AUTH_SOCK", (name, _) -> given.get(name));
        RemoteFolders folders = new RemoteFolders(console);
        return new Login(
                new HostEnvironment(variables, home),
                SearchPath.of(
                        ownFolder(home).resolve("clis"),
                        variables.getOrDefault("PATH", "") + ":" + given.getOrDefault("PATH", ""),
                        Path.of(home),
                        folders));
    }

    Path ownFolder() {
        return ownFolder(environment.home());
    }

    private static Path ownFolder(String home) {
        return Path.of(home, OWN_FOLDER);
    }

    /** Interactive too, because nvm and its like are set up in files that only such a shell reads. */
    private static Map<String, String> askLoginShell(
            SshTarget target, RemoteProcesses processes, Map<String, String> given, String home) {
        String shell = given.getOrDefault("SHELL", "/bin/sh");
        // csh takes -l only by itself.
        List<String> command =
                shell.endsWith("csh") ? List.of(shell, "-i", "-c", PRINT) : List.of(shell, "-i", "-l", "-c", PRINT);
        try {
            Child child = processes.start(target, command, home, new HostEnvironment(given, home).allowed());
            return variablesIn(Finished.awaiting(child, SHELL_PATIENCE).output());
        } catch (IOException e) {
            return Map.of();
        }
    }

    private static Map<String, String> variablesIn(String output) {
        int start = output.indexOf(MARK + "\n");
        int end = output.lastIndexOf('\0');
        return start < 0 || end < start
                ? Map.of()
                : Stream.of(output.substring(start + MARK.length() + 1, end).split("\0"))
                        .map(variable -> variable.split("=", 2))
                        .filter(pair -> pair.length == 2 && pair[0].matches("[A-Za-z_]\\w*"))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (_, later) -> later));
    }
}
