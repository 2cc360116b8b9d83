package dev.wardroom.gateway;

import dev.wardroom.contracts.chat.CatchUp;
import dev.wardroom.contracts.chat.ChatEvent;
import dev.wardroom.contracts.chat.ChatHeads;
import dev.wardroom.platform.identity.Identity;
import dev.wardroom.platform.problem.Problem;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jboss.resteasy.reactive.RestQuery;

/** A journal that a test can grow without publishing, which the real service does only when it crashes. */
@Path("/internal/session/chats")
@RunOnVirtualThread
public class SessionStandIn {
    static final Map<UUID, Long> HEADS = new ConcurrentHashMap<>();

    @Inject
    Identity identity;

    static List<ChatEvent> events(long first, long last) {
        return LongStream.rangeClosed(first, last)
                .<ChatEvent>mapToObj(seq -> new ChatEvent.TextAppended(seq, "item", "#" + seq))
                .toList();
    }

    @GET
    public Map<String, String> echo(@HeaderParam("Cookie") String cookie, @RestQuery String q) {
        return Map.of("caller", identity.caller().name(), "cookie", String.valueOf(cookie), "q", String.valueOf(q));
    }

    @GET
    @Path("{id}/events")
    public CatchUp after(UUID id, @RestQuery long after) {
        long head = Optional.ofNullable(HEADS.get(id)).orElseThrow(() -> Problem.notFound("chat"));
        return new CatchUp(events(after + 1, Math.min(head, after + 3)), head, after > head);
    }

    @POST
    @Path("heads")
    public ChatHeads heads(List<UUID> ids) {
        return new ChatHeads(ids.stream().filter(HEADS::containsKey).collect(Collectors.toMap(id -> id, HEADS::get)));
    }
}
