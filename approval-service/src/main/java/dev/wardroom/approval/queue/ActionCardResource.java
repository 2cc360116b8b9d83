package dev.wardroom.approval.queue;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.approval.ActionCard;
import dev.wardroom.contracts.approval.Consent;
import dev.wardroom.contracts.approval.Review;
import dev.wardroom.platform.identity.CalledBy;
import dev.wardroom.platform.identity.Identity;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/internal/approval/cards")
@CalledBy(Service.MONITOR)
@RunOnVirtualThread
public class ActionCardResource {
    private final Identity identity;
    private final ActionCards cards;

    ActionCardResource(Identity identity, ActionCards cards) {
        this.identity = identity;
        this.cards = cards;
    }

    @POST
    @Path("{id}")
    @Operation(hidden = true)
    public Review show(UUID id, ActionCard card) {
        return cards.show(id, card);
    }

    @POST
    @Path("{id}/consent")
    @Operation(hidden = true)
    public Review consent(UUID id, Consent consent) {
        return cards.consent(identity.caller(), id, consent);
    }
}
