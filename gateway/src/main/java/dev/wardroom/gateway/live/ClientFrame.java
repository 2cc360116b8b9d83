package dev.wardroom.gateway.live;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = ClientFrame.Hello.class, name = "hello"),
    @JsonSubTypes.Type(value = ClientFrame.Watch.class, name = "watch"),
    @JsonSubTypes.Type(value = ClientFrame.Unwatch.class, name = "unwatch"),
    @JsonSubTypes.Type(value = ClientFrame.Ping.class, name = "ping")
})
sealed interface ClientFrame {
    record Hello(@Nullable String token) implements ClientFrame {}

    record Watch(UUID chatId, long after) implements ClientFrame {
        public Watch {
            requireNonNull(chatId);
        }
    }

    record Unwatch(UUID chatId) implements ClientFrame {
        public Unwatch {
            requireNonNull(chatId);
        }
    }

    record Ping() implements ClientFrame {}
}
