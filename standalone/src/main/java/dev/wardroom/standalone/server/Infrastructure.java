package dev.wardroom.standalone.server;

import dev.wardroom.embedded.EmbeddedBroker;
import dev.wardroom.embedded.EmbeddedDatabase;
import dev.wardroom.platform.secret.Secrets;
import dev.wardroom.standalone.Home;
import dev.wardroom.standalone.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The embedded PostgreSQL and Kafka of one home, started side by side. */
final class Infrastructure implements AutoCloseable {
    private final CompletableFuture<EmbeddedDatabase> database;
    private final CompletableFuture<EmbeddedBroker> broker;

    Infrastructure(Home home) throws IOException {
        // Until Quarkus boots, every line is held in memory. Doing this first also starts the log manager on one
        // thread,
        // where two at once would deadlock.
        Logger.getLogger("").setLevel(Level.WARNING);

        Path folder = home.server();
        Secrets secrets = new Secrets(home.secrets()).generate();
        database = begin(() -> HomeDatabase.start(home, secrets));
        broker = begin(() -> new EmbeddedBroker(folder.resolve("kafka"), secrets.get(Secrets.BROKER_ADMIN)));
    }

    private static <T> CompletableFuture<T> begin(Callable<T> start) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return start.call();
                    } catch (Exception e) {
                        throw new CompletionException(e);
                    }
                },
                task -> Thread.ofPlatform().start(task));
    }

    /** Waits for both, and gives the settings that connect the services to them. */
    Map<String, String> settings() {
        Map<String, String> settings =
                new HashMap<>(started("PostgreSQL", database).settings());
        settings.putAll(started("Kafka", broker).settings());
        return settings;
    }

    private static <T> T started(String name, CompletableFuture<T> server) {
        try {
            return server.join();
        } catch (CompletionException e) {
            throw new Refusal(name + " did not start: " + e.getCause());
        }
    }

    @Override
    public void close() throws IOException {
        Optional.ofNullable(broker.exceptionally(_ -> null).join()).ifPresent(EmbeddedBroker::close);
        EmbeddedDatabase running = database.exceptionally(_ -> null).join();
        if (running != null) {
            running.close();
        }
    }
}
