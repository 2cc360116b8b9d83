package dev.wardroom.contracts.host;

import java.util.List;

public enum HarnessKind {
    CLAUDE,
    CODEX,
    OPENCODE,
    HERMES,
    ACP;

    /** Whether an agent with this command edits files and runs most commands without asking, whatever the mode. */
    public boolean actsUnasked(List<String> command) {
        return this == HERMES || (this == ACP && AgentPreset.runs(command, "hermes"));
    }

    /** Whether an agent with this command can be started with no tools at all, as a monitor's must be. */
    public boolean runsWithoutTools(List<String> command) {
        return this == ACP ? AgentPreset.isGemini(command) : this != HERMES;
    }
}
