package dev.wardroom.platform.outbound;

import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** @param headers sent to the first origin only */
public record Call(
        String method,
        URI url,
        Map<String, String> headers,
        @Nullable String body,
        boolean privateAllowed) {
    @Override
    public String toString() {
        return method + " " + url.getRawAuthority();
    }
}
