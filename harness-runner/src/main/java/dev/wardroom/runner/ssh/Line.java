package dev.wardroom.runner.ssh;

import com.jcraft.jsch.SocketFactory;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;

/**
 * The socket under one SSH session. It knows first when the other end is gone, and it notices a silence that JSch
 * would not, since a keep-alive waits behind a write that is stuck.
 */
final class Line implements SocketFactory {
    private final Socket socket;
    private final Duration patience;
    private volatile long heardAt = System.nanoTime();

    Line(Socket socket, Duration patience) {
        this.socket = socket;
        this.patience = patience;
    }

    boolean isUp() {
        return !socket.isClosed();
    }

    void cutIfSilent() {
        try {
            // What waits unread was heard: the runner is holding its CLIs back.
            if (System.nanoTime() - heardAt > patience.toNanos()
                    && socket.getInputStream().available() == 0) {
                cut();
            }
        } catch (IOException e) {
            cut();
        }
    }

    void cut() {
        try {
            socket.close();
        } catch (IOException e) {
            // It is of no more use either way.
        }
    }

    @Override
    public Socket createSocket(String host, int port) {
        return socket;
    }

    @Override
    public OutputStream getOutputStream(Socket same) throws IOException {
        return socket.getOutputStream();
    }

    @Override
    public InputStream getInputStream(Socket same) throws IOException {
        return new FilterInputStream(socket.getInputStream()) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                try {
                    int count = in.read(buffer, offset, length);
                    heardAt = System.nanoTime();
                    if (count < 0) {
                        cut();
                    }
                    return count;
                } catch (SocketException e) {
                    cut();
                    throw e;
                }
            }
        };
    }
}
