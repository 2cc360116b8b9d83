package dev.wardroom.gateway.live;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.chat.CatchUp;
import dev.wardroom.contracts.chat.ChatHeads;
import dev.wardroom.gateway.GatewaySettings;
import dev.wardroom.platform.http.OffLoop;
import dev.wardroom.platform.http.ServiceClient;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.identity.Claims;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** What session-service has committed, as one person may see it. */
@Singleton
class ChatJournal {
    private final ServiceClient client;
    private final URI origin;

    ChatJournal(ServiceClient client, GatewaySettings settings) {
        this.client = client;
        this.origin = settings.sessionUrl();
    }

    Future<CatchUp> after(Caller caller, UUID chatId, long seq) {
        return OffLoop.run(
                () -> client.get(origin, claims(caller), "/chats/" + chatId + "/events?after=" + seq, CatchUp.class));
    }

    Future<ChatHeads> heads(Caller caller, List<UUID> chatIds) {
        return OffLoop.run(() ->
                client.post(origin, claims(caller), "/chats/heads", chatIds, ChatHeads.class, Duration.ofSeconds(10)));
    }

    private static Claims claims(Caller caller) {
        return Claims.onBehalfOf(caller, Service.SESSION);
    }
}
