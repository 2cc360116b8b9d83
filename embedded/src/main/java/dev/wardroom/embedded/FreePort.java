package dev.wardroom.embedded;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

public final class FreePort {
    /** The system offers a port again until its server has started, and the servers start side by side. */
    private static final Set<Integer> GIVEN = ConcurrentHashMap.newKeySet();

    private FreePort() {}

    static int find() throws IOException {
        return find(InetAddress.getLoopbackAddress());
    }

    public static int find(InetAddress host) throws IOException {
        while (true) {
            try (ServerSocket socket = new ServerSocket(0, 1, host)) {
                if (GIVEN.add(socket.getLocalPort())) {
                    return socket.getLocalPort();
                }
            }
        }
    }
}
