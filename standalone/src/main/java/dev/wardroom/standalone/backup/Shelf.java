package dev.wardroom.standalone.backup;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The only folders whose files a backup holds, and so the only ones that a restore writes. No CLI's sign-in is in any. */
enum Shelf {
    ATTACHMENTS("attachments/", "(ID)/.+"),
    /** The key that the runner generated, which SSH hosts have been told to accept. */
    SSH("ssh/", "(" + Shelf.RUNNER_KEY + ")"),
    /** Beside a session's file, a folder of the same name has its subagents and large tool results. */
    CLAUDE("claude/projects/", "[^/]+/(ID)(\\.jsonl|/.+)"),
    CODEX("codex/sessions/", "\\d+/\\d+/\\d+/rollout-[^/]+-(ID)\\.jsonl(\\.zst)?"),
    /** Its sessions are rows of a database beside this folder. The runner has it import each when it is next resumed. */
    OPENCODE("opencode/", "(ses_\\w+)\\.json");

    static final String RUNNER_KEY = "id_ed25519";

    /** Of its entries in a backup. */
    final String prefix;

    private final Pattern layout;

    Shelf(String prefix, String layout) {
        this.prefix = prefix;
        this.layout = Pattern.compile(layout.replace("ID", "[0-9a-f-]{36}"));
    }

    /** The chat or native session that a path within the folder belongs to. */
    Optional<String> owner(String path) {
        Matcher match = layout.matcher(path);
        return match.matches() ? Optional.of(match.group(1)) : Optional.empty();
    }
}
