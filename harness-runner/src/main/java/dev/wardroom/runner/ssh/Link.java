package dev.wardroom.runner.ssh;

import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import dev.wardroom.runner.process.Transport;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** A signed-in connection to a server, over those to the jump hosts before it. */
record Link(Session session, Line line, @Nullable Link jump) implements AutoCloseable {
    static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");

    boolean isUp() {
        return line.isUp() && session.isConnected() && (jump == null || jump.isUp());
    }

    void cutIfSilent() {
        line.cutIfSilent();
    }

    /** A port on the runner's loopback address that leads to an address as the server sees it. */
    Transport.Passage forward(String host, int port) throws JSchException {
        int near = session.setPortForwardingL(LOOPBACK.getHostAddress(), 0, host, port);
        return new Transport.Passage(near, () -> {
            try {
                session.delPortForwardingL(LOOPBACK.getHostAddress(), near);
            } catch (JSchException e) {
                // It went with the session.
            }
        });
    }

    @Override
    public void close() {
        // First, since a goodbye over a dead network could wait for minutes.
        line.cut();
        session.disconnect();
        if (jump != null) {
            jump.close();
        }
    }
}
