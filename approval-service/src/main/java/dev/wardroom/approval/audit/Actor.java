package dev.wardroom.approval.audit;

import dev.wardroom.platform.identity.Caller;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who did something: a person, or the server itself, which has no id. */
public record Actor(@Nullable UUID id, String name) {
    public static final Actor SERVER = new Actor(null, "Wardroom");

    public static Actor of(Caller caller) {
        return new Actor(caller.id(), caller.name());
    }
}
