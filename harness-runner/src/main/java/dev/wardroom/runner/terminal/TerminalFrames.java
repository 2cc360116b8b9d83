package dev.wardroom.runner.terminal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.wardroom.contracts.terminal.Terminal.TerminalExit;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The text frames of a terminal's socket. Binary frames are the keyboard one way, and the screen the other. */
final class TerminalFrames {
    private TerminalFrames() {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Hello.class, name = "hello"),
        @JsonSubTypes.Type(value = Resize.class, name = "resize"),
        @JsonSubTypes.Type(value = Shown.class, name = "shown"),
        @JsonSubTypes.Type(value = Ping.class, name = "ping")
    })
    sealed interface FromClient {}

    /**
     * @param typist the same over all of one client's connections, so that input which it sends again is dropped
     * @param typed how much of that client's input came before what it is about to send
     * @param after how much output it has, unless its screen is fresh
     */
    record Hello(UUID typist, long typed, @Nullable Long after) implements FromClient {
        Hello {
            requireNonNull(typist);
        }
    }

    /** Takes the lead, too. */
    record Resize(int columns, int rows) implements FromClient {}

    record Shown(long offset) implements FromClient {}

    record Ping() implements FromClient {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    sealed interface FromServer {}

    /**
     * Output goes on at {@code from}.
     *
     * @param live where output begins whose queries a program still waits to have answered
     * @param preface present if that is not where the client was: it clears its screen, and writes this first
     */
    @JsonTypeName("start")
    record Start(long from, long live, @Nullable String preface) implements FromServer {}

    /** @param leading whether this client is the one that sets the size and answers queries */
    @JsonTypeName("size")
    record Sized(int columns, int rows, boolean leading) implements FromServer {}

    @JsonTypeName("typed")
    record Typed(long offset) implements FromServer {}

    @JsonTypeName("exit")
    record Exited(TerminalExit exit) implements FromServer {}

    @JsonTypeName("pong")
    record Pong() implements FromServer {}
}
