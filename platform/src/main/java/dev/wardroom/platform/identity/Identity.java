package dev.wardroom.platform.identity;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.RequestScoped;
import org.jspecify.annotations.Nullable;

/** Who made the current request. */
@RequestScoped
public class Identity {
    private @Nullable Claims claims;

    void set(Claims claims) {
        this.claims = claims;
    }

    public String subject() {
        return requireNonNull(claims).subject();
    }

    public Caller caller() {
        return requireNonNull(requireNonNull(claims).caller());
    }
}
