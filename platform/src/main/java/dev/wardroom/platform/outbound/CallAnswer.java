package dev.wardroom.platform.outbound;

import org.jspecify.annotations.Nullable;

/** @param cut whether the body went on past {@link GuardedHttp#MAX_BYTES} */
public record CallAnswer(
        int status, String body, boolean cut, @Nullable String location) {
    public boolean success() {
        return status / 100 == 2;
    }
}
