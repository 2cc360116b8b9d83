package dev.wardroom.standalone.chat;

import dev.wardroom.contracts.chat.ChatEvent;
import org.jspecify.annotations.Nullable;

/** Whatever the terminal turn waits for next. */
sealed interface Input {
    record Event(ChatEvent event) implements Input {}

    /** @param line null at the end of standard input */
    record Typed(@Nullable String line) implements Input {}

    /** The chat or its queue has changed. */
    record Changed() implements Input {}

    record Lost(String why) implements Input {}
}
