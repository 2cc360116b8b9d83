package dev.wardroom.gateway.routing;

import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.regex.Pattern;

/** Quarkus serves the app's files. This sets the headers of whatever a browser reads, and gives each of the app's own addresses its one page. */
@Singleton
class WebApp {
    private static final Pattern NOT_A_PAGE = Pattern.compile("/(api|internal|q)(/.*)?|.*\\.\\w+|/");

    /** Model text cannot run a script, and the app cannot be framed to steal a click on Allow. */
    private static final Map<String, String> SAFETY = Map.of(
            "Content-Security-Policy",
                    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
                            + "img-src 'self' data: blob: https:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
            "X-Content-Type-Options", "nosniff",
            "Referrer-Policy", "same-origin");

    void install(@Observes Router router) {
        router.route().method(HttpMethod.GET).method(HttpMethod.HEAD).order(-1).handler(WebApp::prepare);
    }

    private static void prepare(RoutingContext context) {
        String path = context.normalizedPath();
        if (!NOT_A_PAGE.matcher(path).matches()) {
            context.reroute("/");
            return;
        }
        // Bundles are named by their content, and nothing else may be served stale.
        boolean bundle = path.startsWith("/assets/");
        context.addHeadersEndHandler(_ -> {
            SAFETY.forEach(context.response()::putHeader);
            if (!context.response().headers().contains("Cache-Control")) {
                boolean lasting = bundle && context.response().getStatusCode() == 200;
                context.response()
                        .putHeader("Cache-Control", lasting ? "public, max-age=31536000, immutable" : "no-store");
            }
        });
        context.next();
    }
}
