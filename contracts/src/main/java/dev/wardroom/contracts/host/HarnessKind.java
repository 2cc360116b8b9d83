package dev.wardroom.contracts.host;

public enum HarnessKind {
    CLAUDE,
    CODEX,
    ACP
}
