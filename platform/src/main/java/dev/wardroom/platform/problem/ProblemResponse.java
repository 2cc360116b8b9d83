package dev.wardroom.platform.problem;

import dev.wardroom.platform.json.Json;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;

/** For the routes that are plain Vert.x. */
public final class ProblemResponse {
    private ProblemResponse() {}

    /** For a request that was paused, and whose client may have left meanwhile. */
    public static void refuse(HttpServerRequest request, Problem problem) {
        request.resume();
        if (!request.response().closed() && !request.response().ended()) {
            send(request.response(), problem);
        }
    }

    public static void send(HttpServerResponse response, Problem problem) {
        if (response.headWritten()) {
            response.reset();
        } else {
            response.setStatusCode(problem.status())
                    .putHeader("Content-Type", Problem.MEDIA_TYPE)
                    .end(Json.write(problem.body()));
        }
    }
}
