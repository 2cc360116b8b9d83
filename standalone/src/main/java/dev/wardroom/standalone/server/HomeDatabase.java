package dev.wardroom.standalone.server;

import dev.wardroom.embedded.EmbeddedDatabase;
import dev.wardroom.platform.secret.Secrets;
import dev.wardroom.standalone.Home;
import dev.wardroom.standalone.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** The PostgreSQL of a home, for a command that needs no services. */
public final class HomeDatabase implements Closeable {
    private final Home home;
    private final String url;
    private final Closeable stop;

    private HomeDatabase(Home home, String url, Closeable stop) {
        this.home = home;
        this.url = url;
        this.stop = stop;
    }

    public static boolean exists(Home home) {
        return Files.isDirectory(folder(home));
    }

    /** The running server's, if there is one. */
    public static HomeDatabase shared(Home home) throws IOException, SQLException, InterruptedException {
        if (!HomeLock.isHeld(home)) {
            return exclusive(home);
        }
        String url = EmbeddedDatabase.runningIn(folder(home))
                .orElseThrow(() -> new Refusal("the server is starting or stopping. Try again in a moment."));
        return new HomeDatabase(home, url, () -> {});
    }

    /** No server can start on the home until this is closed. */
    public static HomeDatabase exclusive(Home home) throws IOException, SQLException, InterruptedException {
        HomeLock lock = new HomeLock(home);
        EmbeddedDatabase database = start(home, new Secrets(home.secrets()).generate());
        HomeDatabase started = new HomeDatabase(home, database.url(), () -> {
            try (lock) {
                database.close();
            }
        });
        // It would outlive a Ctrl-C.
        Runtime.getRuntime().addShutdownHook(new Thread(started::close));
        return started;
    }

    static EmbeddedDatabase start(Home home, Secrets secrets) throws IOException, SQLException, InterruptedException {
        return new EmbeddedDatabase(
                folder(home),
                home.server().resolve("postgres-binaries"),
                secrets.get(Secrets.DATABASE_ADMIN),
                secrets::database);
    }

    private static Path folder(Home home) {
        return home.server().resolve("postgres");
    }

    public Connection connectAsAdmin() throws SQLException {
        return DriverManager.getConnection(url, "postgres", new Secrets(home.secrets()).get(Secrets.DATABASE_ADMIN));
    }

    @Override
    public synchronized void close() {
        try {
            stop.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
