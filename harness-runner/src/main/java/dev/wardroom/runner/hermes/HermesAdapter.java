package dev.wardroom.runner.hermes;

import dev.wardroom.contracts.host.HarnessCapability;
import dev.wardroom.contracts.host.HarnessKind;
import dev.wardroom.runner.harness.Conversation;
import dev.wardroom.runner.harness.HarnessAdapter;
import dev.wardroom.runner.harness.HarnessEvent;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.Product;
import dev.wardroom.runner.harness.Wire;
import dev.wardroom.runner.harness.Workplace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hermes Agent, through the gateway that its own terminal interface uses. */
public final class HermesAdapter implements HarnessAdapter {
    static final String NAME = "Hermes";
    static final List<HarnessCapability> CAPABILITIES = List.of(
            HarnessCapability.RESUME, HarnessCapability.STEER, HarnessCapability.FORK, HarnessCapability.COMPACT);

    private static final String EXECUTABLE = "hermes";
    private static final Pattern SOURCE_ROOT = Pattern.compile("(?m)^(?:Install directory|Project): (/.*)$");
    /** From the source root: in a checkout, and in the site-packages of an environment. */
    private static final List<String> PYTHONS = List.of("venv/bin/python", ".venv/bin/python", "../../../bin/python");

    @Override
    public HarnessKind kind() {
        return HarnessKind.HERMES;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<HarnessCapability> capabilities() {
        return CAPABILITIES;
    }

    @Override
    public Optional<Product> product() {
        return Optional.empty();
    }

    @Override
    public Optional<String> executable() {
        return Optional.of(EXECUTABLE);
    }

    @Override
    public List<String> arguments(Workplace workplace) {
        return List.of();
    }

    /** With this off in Hermes's settings, it would not tell of its tool calls. */
    @Override
    public Map<String, String> environment(boolean toolless) {
        return Map.of("HERMES_TUI_TOOL_PROGRESS", "all");
    }

    /** No subcommand starts the gateway: it is a module, for the installation's own Python. Any other program is it. */
    @Override
    public List<String> commandLine(List<String> program, Workplace workplace) throws IOException {
        if (workplace.toolless()) {
            // An empty list of toolsets may mean all of them, and @file: in a prompt is read whatever the list.
            throw HarnessFailure.toolsStayOn(NAME, "");
        }
        if (!program.getFirst().endsWith("/" + EXECUTABLE)) {
            return program;
        }
        if (program.size() > 1) {
            throw new HarnessFailure(
                    "start_failed",
                    "Hermes's gateway takes no arguments. Remove them, and name a profile's folder in HERMES_HOME.");
        }
        Matcher root =
                SOURCE_ROOT.matcher(workplace.cli().run(List.of("--version")).output());
        if (!root.find()) {
            throw noPython();
        }
        String python = PYTHONS.stream()
                .map(place -> Path.of(root.group(1)).resolve(place).normalize().toString())
                .filter(workplace.files()::mayExist)
                .findFirst()
                .orElseThrow(HermesAdapter::noPython);
        // Without -P, modules in the project's folder would be imported before Hermes's own.
        return List.of(
                "/usr/bin/env",
                "HERMES_PYTHON_SRC_ROOT=" + root.group(1),
                "PYTHONPATH=" + root.group(1),
                python,
                "-P",
                "-m",
                "tui_gateway.entry");
    }

    @Override
    public Conversation converse(Wire wire, Workplace workplace, Consumer<HarnessEvent> events) {
        return new HermesConversation(wire, workplace, events);
    }

    private static HarnessFailure noPython() {
        return new HarnessFailure(
                "start_failed",
                "The Python that Hermes is installed in was not found. Make it the agent's executable, with the arguments"
                        + " -P, -m and tui_gateway.entry.");
    }
}
