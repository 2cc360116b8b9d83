package dev.wardroom.platform.problem;

import dev.wardroom.platform.json.Json;
import java.net.http.HttpResponse;
import java.util.Optional;

public record ProblemBody(int status, String code, String detail) {
    /** The problem in a failed response. A 401 is about the caller's own token, and is not one to pass on to a person. */
    public static Optional<ProblemBody> in(HttpResponse<byte[]> response) {
        return response.headers()
                .firstValue("Content-Type")
                .filter(type -> response.statusCode() != 401 && type.startsWith(Problem.MEDIA_TYPE))
                .map(_ -> Json.read(response.body(), ProblemBody.class));
    }
}
