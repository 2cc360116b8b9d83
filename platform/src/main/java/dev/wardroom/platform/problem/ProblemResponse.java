package dev.wardroom.platform.problem;

import dev.wardroom.platform.json.Json;
import io.vertx.core.http.HttpServerResponse;

/** For the routes that are plain Vert.x. */
public final class ProblemResponse {
    private ProblemResponse() {}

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
