package dev.wardroom.session.turn;

import dev.wardroom.contracts.chat.Delivery;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.runner.Heartbeat;
import dev.wardroom.platform.messaging.Broker;
import dev.wardroom.platform.schedule.Ticker;
import dev.wardroom.session.chat.ChatStore;
import dev.wardroom.session.chat.ChatWriter;
import dev.wardroom.session.chat.OpenChat;
import dev.wardroom.session.chat.Progress;
import dev.wardroom.session.host.Host;
import dev.wardroom.session.host.HostStore;
import dev.wardroom.session.storage.SessionDatabase;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Ends the turns that no heartbeat will settle, because their runner has gone quiet. */
@Singleton
class SilentHosts {
    /** Longer than a restart of the runner's machine, or an outage of its network that it can sit out. */
    private static final Duration GIVEN_UP = Duration.ofMinutes(10);

    private final SessionDatabase database;
    private final HostStore hosts;
    private final ChatWriter chats;

    private final Ticker ticker;

    private final Hearing hearing = new Hearing();

    SilentHosts(SessionDatabase database, HostStore hosts, ChatWriter chats, Broker broker) {
        this.database = database;
        this.hosts = hosts;
        this.chats = chats;

        this.ticker = new Ticker("Looking for silent hosts", Heartbeat.INTERVAL, () -> {
            if (broker.listening()) {
                look(Instant.now());
            }
        });
    }

    void look(Instant now) {
        database.write(db -> {
            List<Host> offline = hosts.offline(db);
            hearing.confirm(now);
            for (Host host : offline) {
                Duration silence = hearing.silenceSince(host.seenAt());
                chats.change(
                        db,
                        ChatStore.busyOn(db, host.id()),
                        busy -> busy.values().forEach(chat -> settle(chat, silence)));
            }
        });
    }

    private static void settle(OpenChat chat, Duration silence) {
        Progress.Turn turn = chat.progress().turn;
        if (silence.compareTo(turn != null && turn.stopping() ? HostStore.SILENCE : GIVEN_UP) <= 0) {
            return;
        }
        Steering.giveUp(chat);
        if (turn != null) {
            Turns.end(chat, TurnStatus.INTERRUPTED, Delivery.UNCONFIRMED);
        }
    }

    void start(@Observes StartupEvent event) {
        ticker.wake();
    }

    void stop(@Observes ShutdownEvent event) {
        ticker.close();
    }
}
