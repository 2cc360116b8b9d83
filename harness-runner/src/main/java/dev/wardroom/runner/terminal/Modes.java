package dev.wardroom.runner.terminal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Follows the DEC private modes in output. An editor sets them once, as it starts, and a screen that has missed that
 * sends it the wrong arrow keys, pastes and clicks.
 */
final class Modes {
    /** Cursor keys, wrapping, the cursor, the alternate screen, the mouse, focus reports and bracketed paste. */
    private static final Set<String> KEPT =
            Set.of("1", "7", "25", "47", "1047", "1049", "1000", "1002", "1003", "1006", "1004", "2004");

    private static final char ESCAPE = 0x1b;
    private static final int MAX_SEQUENCE = 64;

    /** In the order of their last change, since some undo each other. */
    private final Map<String, Character> settings = new LinkedHashMap<>();

    private final StringBuilder unfinished = new StringBuilder();

    void scan(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] == ESCAPE) {
                unfinished.setLength(0);
                unfinished.append(ESCAPE);
            } else if (!unfinished.isEmpty()) {
                follow((char) (bytes[at] & 0xff));
            }
        }
    }

    private void follow(char next) {
        boolean begun = unfinished.length() > 1;
        if (begun ? next >= ' ' && next < '@' && unfinished.length() < MAX_SEQUENCE : next == '[') {
            unfinished.append(next);
            return;
        }
        if (!begun && next == 'c') {
            settings.clear();
        } else if ((next == 'h' || next == 'l') && unfinished.indexOf("[?") == 1) {
            for (String mode : unfinished.substring(3).split(";", -1)) {
                if (KEPT.contains(mode)) {
                    settings.remove(mode);
                    settings.put(mode, next);
                }
            }
        }
        unfinished.setLength(0);
    }

    /** It ends with the start of any control sequence that the scanned bytes stop in. */
    String restoration() {
        StringBuilder text = new StringBuilder();
        settings.forEach(
                (mode, setting) -> text.append(ESCAPE).append("[?").append(mode).append(setting));
        return text.append(unfinished).toString();
    }
}
