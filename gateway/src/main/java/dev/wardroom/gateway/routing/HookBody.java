package dev.wardroom.gateway.routing;

import dev.wardroom.platform.problem.Problem;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;

/** Anyone can send a webhook, so its body is read here first: a slow sender must not hold a connection to a service. */
final class HookBody {
    private static final int MAX_KIB = 256;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private HookBody() {}

    /** Fails with a {@link Problem}. */
    static Future<Buffer> read(RoutingContext context) {
        Promise<Buffer> whole = Promise.promise();
        Buffer body = Buffer.buffer();
        long timer = context.vertx()
                .setTimer(
                        PATIENCE.toMillis(),
                        _ -> whole.tryFail(new Problem(
                                408,
                                "too_slow",
                                "A webhook's body must arrive within " + PATIENCE.toSeconds() + " seconds.")));
        context.request()
                .handler(chunk -> {
                    if (body.length() + chunk.length() > MAX_KIB * 1024) {
                        whole.tryFail(
                                new Problem(413, "too_large", "A webhook's body can be up to " + MAX_KIB + " KiB."));
                    } else {
                        body.appendBuffer(chunk);
                    }
                })
                .endHandler(_ -> whole.tryComplete(body))
                .resume();
        return whole.future().andThen(_ -> context.vertx().cancelTimer(timer));
    }
}
