package dev.wardroom.standalone.server;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.embedded.FreePort;
import dev.wardroom.standalone.Environment;
import dev.wardroom.standalone.Refusal;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/** Where the gateway listens, and where people reach it. */
public record Address(InetAddress host, int port, @Nullable URI advertised) {
    private static final int DEFAULT_PORT = 7420;

    public static Address fromEnvironment() {
        return new Address(
                host(Environment.variable("WARDROOM_HOST").orElse("127.0.0.1")),
                Environment.variable("WARDROOM_PORT").map(Address::port).orElse(DEFAULT_PORT),
                Environment.variable("WARDROOM_PUBLIC_URL").map(Address::url).orElse(null));
    }

    public Address onFreePort() throws IOException {
        return new Address(host, FreePort.find(host), null);
    }

    /** How this machine reaches it. */
    URI local() {
        String name = host.isAnyLocalAddress() ? "127.0.0.1" : host.getHostAddress();
        return URI.create("http://" + (name.contains(":") ? "[" + name + "]" : name) + ":" + port);
    }

    URI publicUrl() {
        return requireNonNullElse(advertised, local());
    }

    /** Before anything slow starts. */
    public void requireFree() throws IOException {
        try {
            new ServerSocket(port, 1, host).close();
        } catch (BindException e) {
            throw new Refusal("cannot listen on port " + port + " of " + host.getHostAddress() + " (" + e.getMessage()
                    + "). Set WARDROOM_PORT or WARDROOM_HOST to another.");
        }
    }

    private static InetAddress host(String name) {
        try {
            return InetAddress.getByName(name);
        } catch (UnknownHostException e) {
            throw new Refusal("WARDROOM_HOST must be an address of this machine, such as 127.0.0.1 or 0.0.0.0, not \""
                    + name + "\".");
        }
    }

    private static int port(String text) {
        int port = text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
        if (port < 1 || port > 65_535) {
            throw new Refusal("WARDROOM_PORT must be a number from 1 to 65535, not \"" + text + "\".");
        }
        return port;
    }

    private static URI url(String text) {
        Refusal refusal = new Refusal(
                "WARDROOM_PUBLIC_URL must look like https://wardroom.example.com, with no path, not \"" + text + "\".");
        try {
            if (!text.matches("https?://[^/?#@]+/?")) {
                throw refusal;
            }
            return new URI(text);
        } catch (URISyntaxException e) {
            throw refusal;
        }
    }
}
