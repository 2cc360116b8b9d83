package dev.wardroom.session.undo;

import dev.wardroom.contracts.Lines;
import dev.wardroom.contracts.chat.Delivery;
import dev.wardroom.contracts.chat.TurnChanges;
import dev.wardroom.session.chat.Progress;
import java.time.Instant;
import java.util.stream.Collectors;

/** What undoing a turn means for the turns after it. */
public final class Undos {
    private Undos() {}

    public static boolean underWay(Progress progress) {
        return progress.undoingUntil != null && progress.undoingUntil.isAfter(Instant.now());
    }

    /** What goes after the message of a turn that starts. A slash command would take it for its arguments. */
    public static String tell(Progress progress, String message) {
        progress.tellingUndos =
                !progress.undoNews.isEmpty() && !message.stripLeading().startsWith("/");
        return progress.tellingUndos
                ? "\n\nSince your last turn, the user has changed files. Read them again before you rely on them.\n"
                        + String.join("\n", progress.undoNews.values())
                : "";
    }

    /** Unless the message arrived, the news goes with the next one too. */
    public static void settle(Progress progress, Delivery delivery) {
        if (progress.tellingUndos && delivery == Delivery.DELIVERED) {
            progress.undoNews.clear();
        }
        progress.tellingUndos = false;
    }

    /** An undo and a redo that the agent has heard of neither cancel out. */
    static void note(Progress progress, String itemId, TurnChanges now) {
        if (progress.undoNews.remove(itemId) == null) {
            String named = now.paths().stream().map(Lines::oneLine).collect(Collectors.joining(", "));
            progress.undoNews.put(
                    itemId,
                    (now.undone() ? "- They undid" : "- They brought back") + " what one of your turns changed in: "
                            + named
                            + (now.files() > now.paths().size() ? " and more, " + now.files() + " files in all" : ""));
        }
    }
}
