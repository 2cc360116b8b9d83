package dev.wardroom.contracts.allowance;

/** Whose subscription an allowance belongs to. */
public enum Provider {
    CLAUDE,
    CODEX,
    MINIMAX,
    OPENCODE_GO
}
