package dev.wardroom.contracts.chat;

public enum ItemKind {
    USER,
    ASSISTANT,
    REASONING,
    /** A command, a file change or any other tool call. Its text is the output. */
    TOOL,
    /** A proposed plan, in Markdown. */
    PLAN,
    TODOS,
    /** A subagent's run. What it does names this item as its parent, and its text is the result. */
    SUBAGENT,
    APPROVAL,
    NOTICE,
    /** The files that the turn before it changed. */
    CHANGES,
    /** A frame that the adapter does not know. Its text is the frame. */
    UNKNOWN
}
