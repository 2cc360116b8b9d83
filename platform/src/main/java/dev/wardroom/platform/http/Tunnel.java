package dev.wardroom.platform.http;

import dev.wardroom.platform.identity.Bearer;
import dev.wardroom.platform.identity.Claims;
import dev.wardroom.platform.identity.ServiceTokens;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.ProblemBody;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.NetSocket;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.List;

/**
 * Passes a WebSocket on to another service. After the handshake it only copies bytes, and stops reading one side while
 * the other is full, so a slow reader costs it no memory.
 */
@Singleton
public class Tunnel {
    /** Without the offer of compression, which would delay every keystroke. */
    private static final List<String> HANDSHAKE =
            List.of("Connection", "Upgrade", "Sec-WebSocket-Key", "Sec-WebSocket-Version");

    /** To one service. Each keeps its place in the pool for as long as it is open, so one more is refused at once. */
    private static final int MAX_SOCKETS = 4096;

    private static final int PATIENCE_MILLIS = 10_000;

    private final ServiceTokens tokens;
    private final HttpClient client;

    Tunnel(ServiceTokens tokens, Vertx vertx) {
        this.tokens = tokens;

        this.client = vertx.createHttpClient(new HttpClientOptions()
                .setMaxPoolSize(MAX_SOCKETS)
                .setMaxWaitQueueSize(0)
                .setConnectTimeout(3000));
    }

    public static boolean isAskedFor(HttpServerRequest request) {
        return "websocket".equalsIgnoreCase(request.getHeader("Upgrade"));
    }

    public static Problem notAskedFor() {
        return Problem.invalid("This route is a WebSocket. A proxy must pass the Upgrade header on.");
    }

    /**
     * Fails with the problem that the service answers with, or otherwise if it does not answer.
     *
     * @param request paused
     * @param path below the prefix of the claims' audience
     */
    public Future<Passage> open(HttpServerRequest request, URI origin, Claims claims, String path) {
        if (!isAskedFor(request)) {
            return Future.failedFuture(notAskedFor());
        }
        RequestOptions options = new RequestOptions()
                .setAbsoluteURI(
                        origin.resolve(claims.audience().prefix() + path).toString())
                .setIdleTimeout(PATIENCE_MILLIS)
                .putHeader("Authorization", Bearer.header(tokens.sign(claims)));
        HANDSHAKE.forEach(name -> request.headers().getAll(name).forEach(value -> options.addHeader(name, value)));
        return client.request(options).compose(HttpClientRequest::connect).compose(answer -> {
            if (answer.statusCode() == 101) {
                return join(request, answer);
            }
            return answer.body()
                    .onComplete(_ -> answer.request().connection().close())
                    .map(body -> {
                        ProblemBody refusal = Json.read(body.getBytes(), ProblemBody.class);
                        throw new Problem(refusal.status(), refusal.code(), refusal.detail());
                    });
        });
    }

    private static Future<Passage> join(HttpServerRequest request, HttpClientResponse answer) {
        // A tunnel's request never ends, so Vert.x takes each closing for a failure of it.
        answer.request().exceptionHandler(_ -> {});
        NetSocket far = answer.netSocket().pause();
        if (request.response().closed()) {
            far.close();
            return Future.failedFuture("The client has left.");
        }
        request.response().setStatusCode(101).headers().addAll(answer.headers());
        return request.resume().toNetSocket().onFailure(_ -> far.close()).map(near -> new Passage(near, far));
    }

    /** Two sockets, joined until either closes. */
    public static final class Passage {
        private final NetSocket near;
        private final NetSocket far;
        private final Promise<Void> closed = Promise.promise();

        private Passage(NetSocket near, NetSocket far) {
            this.near = near;
            this.far = far;
            copy(far, near);
            copy(near, far);
            // A paused socket does not tell its pipe that it has closed.
            near.closeHandler(_ -> close());
        }

        private void copy(NetSocket from, NetSocket to) {
            from.pipeTo(to).onComplete(_ -> {
                // The pipe takes its handler away, and Vert.x would then log a reset as an error.
                from.exceptionHandler(_ -> {});
                close();
            });
        }

        public void close() {
            if (closed.tryComplete()) {
                near.close();
                far.close();
            }
        }

        public Future<Void> closed() {
            return closed.future();
        }
    }
}
