package dev.wardroom.runner.harness;

import static java.util.Objects.requireNonNull;

import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.Notice;
import dev.wardroom.contracts.chat.NoticeLevel;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Why a turn cannot go on. Its code and message become a notice, so the message says what to do. */
public final class HarnessFailure extends RuntimeException {
    private static final String NOT_SIGNED_IN = "not_signed_in";
    private static final String RESUME_FAILED = "resume_failed";
    private static final String LINK_LOST = "link_lost";

    private final String code;
    private final @Nullable Instant until;

    public HarnessFailure(String code, String message) {
        this(code, message, null);
    }

    private HarnessFailure(String code, String message, @Nullable Instant until) {
        super(message.strip(), null, false, false);
        this.code = code;
        this.until = until;
    }

    public static HarnessFailure notSignedIn(Product product, Workplace workplace, String said) {
        return notSignedIn(product.name(), "Run `" + workplace.signInCommand() + "`", said);
    }

    public static HarnessFailure notSignedIn(String name, String remedy, String said) {
        return new HarnessFailure(
                NOT_SIGNED_IN,
                name + " is not signed in, or its key was refused. " + remedy
                        + " in a terminal on the host, or check the agent's variables, then send your message again."
                        + quoting(said));
    }

    /** The time is not in the text, because only a client knows its reader's zone. */
    public static HarnessFailure rateLimited(String name, @Nullable Instant reset, String said) {
        String when = reset == null ? "Wait a while" : "Wait until it resets";
        return new HarnessFailure(
                "rate_limited",
                name + " has reached a limit of its provider. " + when
                        + " and send your message again, or choose another model." + quoting(said),
                reset);
    }

    public static HarnessFailure resumeFailed(String name, String said) {
        return new HarnessFailure(
                RESUME_FAILED,
                name + " could not resume this chat's session, so your message was not sent. Close the session if it is"
                        + " open elsewhere, or restore its files on the host, and try again. Otherwise start a new chat."
                        + quoting(said));
    }

    public static HarnessFailure toolsStayOn(String name, String said) {
        return new HarnessFailure(
                "tools_stay_on",
                name + " cannot work in this chat, because its tools cannot be turned off. Choose an agent that runs a"
                        + " current Claude Code, Codex, OpenCode or Gemini CLI." + quoting(said));
    }

    public static HarnessFailure needsFullAccess() {
        return new HarnessFailure(
                "needs_full_access",
                "This agent cannot be made to ask before it acts, so it works only with Full access, and your message"
                        + " was not sent. Choose Full access and send it again, or start a chat with another agent.");
    }

    public static HarnessFailure unsupported(String deed) {
        return new HarnessFailure("unsupported", "This agent cannot " + deed + ".");
    }

    public static HarnessFailure turnFailed(String name, String said) {
        return new HarnessFailure(
                "turn_failed", name + " could not finish the turn. Send a message to try again." + quoting(said));
    }

    public static HarnessFailure linkLost() {
        return new HarnessFailure(
                LINK_LOST,
                "The connection to the host was lost. Whatever still runs there is ended once it is back. Send a message to reconnect and carry on.");
    }

    public static String quoting(String said) {
        return said.isBlank() ? "" : "\n\nIt said: " + said.strip();
    }

    public String code() {
        return code;
    }

    public Item notice() {
        return Item.notice(new Notice(NoticeLevel.ERROR, code, until), text());
    }

    public String text() {
        return requireNonNull(getMessage());
    }

    /** Whether the turn was cut short through no fault of its own. */
    public boolean interrupts() {
        return code.equals(LINK_LOST);
    }

    /** A CLI reads its sign-in when it starts. */
    public boolean needsNewRuntime() {
        return code.equals(NOT_SIGNED_IN);
    }

    /** A CLI that has no session cannot have acted on a prompt, even one that was written to it. */
    public boolean refusesPrompt() {
        return code.equals(RESUME_FAILED);
    }
}
