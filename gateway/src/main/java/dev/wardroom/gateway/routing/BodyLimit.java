package dev.wardroom.gateway.routing;

import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.ProblemResponse;
import io.quarkus.runtime.configuration.MemorySize;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Runs just ahead of Quarkus's own check, which refuses with no word of why. */
@Singleton
class BodyLimit {
    void install(
            @Observes Router router, @ConfigProperty(name = "quarkus.http.limits.max-body-size") MemorySize limit) {
        router.route(Upstream.API + "/*").order(-3).handler(context -> {
            String length = context.request().getHeader("Content-Length");
            if (length != null && Long.parseLong(length) > limit.asLongValue()) {
                // Read and dropped, or the client would see a broken connection in place of the answer.
                context.request().resume();
                ProblemResponse.send(
                        context.response(),
                        new Problem(413, "too_large", "That is too large. An attachment can be up to 20 MiB."));
            } else {
                context.next();
            }
        });
    }
}
