package dev.wardroom.runner.terminal;

import dev.wardroom.contracts.host.AgentCommand;
import dev.wardroom.contracts.terminal.TerminalOrder;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.runner.harness.HarnessAdapter;
import dev.wardroom.runner.harness.Harnesses;
import dev.wardroom.runner.process.Transport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a terminal runs. */
record Program(String title, List<String> command, String folder, Map<String, String> environment) {
    /** Not a login shell, whose profile may replace the PATH on which Wardroom's CLIs are found. */
    static Program shell(Transport host, TerminalOrder.Shell wanted) {
        if (!host.files().isFolder(wanted.folder())) {
            throw Problem.conflict(
                    "missing_folder",
                    "The folder " + wanted.folder()
                            + " is not on the host. Restore it or change the project's folder.");
        }
        Map<String, String> environment = environment(host);
        String shell = Optional.ofNullable(environment.get("SHELL"))
                .flatMap(host::locate)
                .or(() -> host.locate("bash"))
                .orElse("/bin/sh");
        environment.put("SHELL", shell);
        return new Program(wanted.name(), List.of(shell, "-i"), wanted.folder(), environment);
    }

    /** With the agent's command and variables, which may say where the sign-in is kept. */
    static Program signIn(Transport host, Harnesses harnesses, TerminalOrder.SignIn wanted, boolean inContainer) {
        AgentCommand agent = wanted.agent();
        HarnessAdapter adapter = harnesses.adapter(agent.harness());
        List<String> arguments = adapter.signInArguments(wanted.browserElsewhere() || inContainer || host.isRemote());
        if (arguments.isEmpty()) {
            throw Problem.conflict(
                    "no_sign_in", "Wardroom knows no sign-in command for this agent. Open a terminal and run its own.");
        }
        Map<String, String> environment = environment(host);
        environment.putAll(host.environment().namedBy(agent));
        return new Program(
                "Sign in to " + adapter.name(),
                Stream.concat(Harnesses.program(host, agent, adapter).stream(), arguments.stream())
                        .toList(),
                host.environment().home(),
                environment);
    }

    private static Map<String, String> environment(Transport host) {
        Map<String, String> environment = Harnesses.baseEnvironment(host);
        environment.put("TERM", "xterm-256color");
        environment.put("COLORTERM", "truecolor");
        // The screen is UTF-8, and a service or an SSH session often has no locale.
        environment.putIfAbsent("LANG", "C.UTF-8");
        return environment;
    }

    @Override
    public String toString() {
        return title;
    }
}
