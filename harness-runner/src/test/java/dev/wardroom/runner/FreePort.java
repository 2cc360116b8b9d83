package dev.wardroom.runner;

import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;

/** Picks the port before the service starts, since its settings name it. */
public class FreePort implements QuarkusTestResourceLifecycleManager {
    @Override
    public Map<String, String> start() {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            String origin = "http://127.0.0.1:" + socket.getLocalPort();
            return Map.of(
                    "quarkus.http.test-port",
                    Integer.toString(socket.getLocalPort()),
                    "wardroom.runner.url",
                    origin,
                    "wardroom.runner.session-url",
                    origin);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void stop() {}
}
