package dev.wardroom.platform.http;

import org.jboss.logging.MDC;
import org.jspecify.annotations.Nullable;

/** The id that the gateway gave a request. It follows the work over HTTP, the outbox and topics, into each log line. */
public final class RequestId {
    public static final String HEADER = "X-Request-Id";
    private static final String FIELD = "requestId";

    private RequestId() {}

    public static @Nullable String current() {
        return (String) MDC.get(FIELD);
    }

    public static void set(@Nullable String id) {
        if (id == null || id.isEmpty()) {
            MDC.remove(FIELD);
        } else {
            MDC.put(FIELD, id);
        }
    }
}
