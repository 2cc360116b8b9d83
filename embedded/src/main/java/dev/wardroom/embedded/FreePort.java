package dev.wardroom.embedded;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

public final class FreePort {
    private FreePort() {}

    static int find() throws IOException {
        return find(InetAddress.getLoopbackAddress());
    }

    public static int find(InetAddress host) throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, host)) {
            return socket.getLocalPort();
        }
    }
}
