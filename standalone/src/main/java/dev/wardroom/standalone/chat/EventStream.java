package dev.wardroom.standalone.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wardroom.contracts.chat.ChatEvent;
import dev.wardroom.platform.json.Json;
import dev.wardroom.standalone.client.Api;
import java.net.http.WebSocket;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A chat's events from the live socket. It outlasts a restart of the server by resuming from the last {@code seq}. */
final class EventStream implements WebSocket.Listener {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private record Hello(String type, String token) {}

    private record Watch(String type, UUID chatId, long after) {}

    private record Frame(
            String type,
            @Nullable List<ChatEvent> events,
            @Nullable UUID id) {}

    private final Api api;
    private final UUID chatId;
    private final Consumer<Input> sink;
    private final StringBuilder partial = new StringBuilder();
    private volatile long seq;

    EventStream(Api api, UUID chatId, long after, Consumer<Input> sink) {
        this.api = api;
        this.chatId = chatId;
        this.seq = after;
        this.sink = sink;
    }

    void connect() {
        partial.setLength(0);
        WebSocket socket = api.openSocket(this);
        socket.sendText(Json.write(new Hello("hello", api.contact().token())), true)
                .join();
        socket.sendText(Json.write(new Watch("watch", chatId, seq)), true).join();
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence data, boolean last) {
        partial.append(data);
        if (last) {
            receive(Json.read(partial.toString().getBytes(UTF_8), Frame.class));
            partial.setLength(0);
        }
        socket.request(1);
        return null;
    }

    private void receive(Frame frame) {
        if (frame.events() != null) {
            for (ChatEvent event : frame.events()) {
                seq = event.seq();
                sink.accept(new Input.Event(event));
            }
        } else if (chatId.equals(frame.id())) {
            sink.accept(new Input.Changed());
        } else if (frame.type().equals("reset") || frame.type().equals("gone")) {
            sink.accept(new Input.Lost("the chat was deleted, or can no longer be followed from here."));
        }
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket socket, int code, String reason) {
        Thread.startVirtualThread(this::reconnect);
        return null;
    }

    @Override
    public void onError(WebSocket socket, Throwable error) {
        Thread.startVirtualThread(this::reconnect);
    }

    private void reconnect() {
        Instant deadline = Instant.now().plus(PATIENCE);
        try {
            while (Instant.now().isBefore(deadline)) {
                Thread.sleep(500);
                if (api.ready()) {
                    connect();
                    return;
                }
            }
        } catch (InterruptedException | RuntimeException e) {
            sink.accept(new Input.Lost("the connection to the server was lost: " + e.getMessage()));
            return;
        }
        sink.accept(new Input.Lost("the server went away, and has not come back."));
    }
}
