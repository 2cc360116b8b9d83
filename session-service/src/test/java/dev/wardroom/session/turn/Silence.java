package dev.wardroom.session.turn;

import dev.wardroom.contracts.runner.Heartbeat;
import dev.wardroom.platform.messaging.Broker;
import dev.wardroom.session.chat.ChatWriter;
import dev.wardroom.session.host.HostStore;
import dev.wardroom.session.storage.SessionDatabase;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;

/** Plays a replica that has listened for minutes and heard no runner, without taking minutes. */
@Singleton
public class Silence {
    private final SessionDatabase database;
    private final HostStore hosts;
    private final ChatWriter chats;
    private final Broker broker;

    Silence(SessionDatabase database, HostStore hosts, ChatWriter chats, Broker broker) {
        this.database = database;
        this.hosts = hosts;
        this.chats = chats;
        this.broker = broker;
    }

    public void lasted(Duration length) {
        var replica = new SilentHosts(database, hosts, chats, broker);
        replica.stop(new ShutdownEvent());
        Instant now = Instant.now();
        Instant lastHeard = now.minus(length);
        database.write(db -> db.execute("update runner set seen_at = ?", lastHeard));
        for (Instant at = lastHeard; at.isBefore(now); at = at.plus(Heartbeat.INTERVAL)) {
            replica.look(at);
        }
    }
}
