package dev.wardroom.contracts.host;

public enum HarnessKind {
    CLAUDE,
    CODEX,
    OPENCODE,
    ACP;

    /** Whether it can be started with no tools at all, as a monitor's agent must be. */
    public boolean runsWithoutTools() {
        return this != ACP;
    }
}
